package io.github.panampi.tool;

import java.util.List;

/**
 * A C function of MPI or OpenSHMEM.
 *
 * @param id a small number that no other function has in this process, for indexing arrays
 * @param name its C name, such as {@code MPI_Send} or {@code shmem_long_put}
 * @param parameters the names of its parameters, which are the same for every ABI
 * @param kind what it does
 * @param form whether it makes a request
 */
public record NativeFunction(int id, String name, List<String> parameters, Kind kind, Form form) {
    /** What a function does. */
    public enum Kind {
        /** It sends or receives a message, or both. */
        MESSAGE,
        /** It looks for a message. */
        PROBE,
        /** All members of its communicator, window, file or team call it, in the same order. */
        COLLECTIVE,
        /** It puts, gets or updates another rank's memory. */
        ONE_SIDED,
        /** It may wait until some other rank acts: for a lock, an epoch, or a value in symmetric memory. */
        SYNCHRONIZATION,
        /** It reads or writes a file on its own. */
        FILE,
        /** It starts persistent requests. */
        START,
        /** It waits for all of its requests. */
        WAIT_ALL,
        /** It waits for at least one of its requests. */
        WAIT_ANY,
        /** It completes those of its requests that are done. */
        TEST,
        /** It cancels a request. */
        CANCEL,
        /** It frees a request or a communicator. */
        FREE,
        /** Anything else. */
        OTHER
    }

    /** Whether a function makes a request. */
    public enum Form {
        /** It makes none. */
        BLOCKING,
        /** It starts an operation, and makes its request. */
        NONBLOCKING,
        /** It makes a request that is started later. */
        PERSISTENT
    }

    /** Copies the list. */
    public NativeFunction {
        parameters = List.copyOf(parameters);
    }

    /** Describes a blocking function of no particular kind. */
    public NativeFunction(int id, String name, List<String> parameters) {
        this(id, name, parameters, Kind.OTHER, Form.BLOCKING);
    }
}
