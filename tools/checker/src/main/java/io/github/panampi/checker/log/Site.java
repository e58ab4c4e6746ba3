package io.github.panampi.checker.log;

import io.github.panampi.tool.Operator;
import io.github.panampi.tool.TypeSignature;
import java.util.List;
import java.util.Set;

/**
 * A call with its arguments, but not its data. A loop makes the same few again and again, so each is sent once.
 *
 * @param comm the id of its communicator, window, file or team, or 0
 * @param peer the root of a collective, or the source of a probe
 * @param tag the tag of a probe
 */
public record Site(
        String function,
        Role role,
        Timing timing,
        long comm,
        String commName,
        int peer,
        int tag,
        Operator operator,
        List<Part> parts) {
    /** The collective functions after which their window, file or communicator is gone. */
    public static final Set<String> FREEING =
            Set.of("MPI_Win_free", "PMPI_Win_free", "MPI_File_close", "MPI_Comm_disconnect");

    /** What a call does, as far as other ranks are concerned. */
    public enum Role {
        MESSAGE,
        PROBE,
        /** A probe that takes the message out of the queue. */
        MATCH,
        /** The receive of such a message. */
        MATCHED_RECEIVE,
        COLLECTIVE,
        /** The end of the program's use of a runtime, which waits for all ranks. */
        END,
        START,
        WAIT_ALL,
        WAIT_ANY,
        /** A wait that any other rank might end, as for a lock or for a value in symmetric memory. */
        WAIT_FOR_OTHERS,
        TEST,
        CANCEL,
        FREE_REQUEST,
        FREE_COMM
    }

    /** When an operation begins and is waited for. */
    public enum Timing {
        BLOCKING,
        NONBLOCKING,
        PERSISTENT
    }

    /**
     * Data that goes out or comes in.
     *
     * @param buffered whether it is a send that never waits for its receiver
     */
    public record Part(boolean out, int peer, int tag, long bytes, TypeSignature type, boolean buffered) {}

    /** Copies the list. */
    public Site {
        parts = List.copyOf(parts);
    }
}
