package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.RUNTIME;
import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;
import static io.github.panampi.mpi.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_ANY_SOURCE;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_SELF;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;
import static io.github.panampi.raw.neutral.Constants.MPI_PROC_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_free;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_rank;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_size;
import io.github.panampi.raw.neutral.Handles;

/** A communicator's native handle, and the ranks that are valid in it. */
final class Communicator extends Resource implements Comm {
    private final long handle;
    private final String label;
    private final int rank;
    private final int size;

    private Communicator(Call call, long handle, Release release, String label) {
        super(RUNTIME, release);
        this.handle = handle;
        this.label = label;
        long result = call.alloc(Integer.BYTES);
        check(PMPI_Comm_rank.call(handle, result));
        rank = Mem.getInt(result);
        check(PMPI_Comm_size.call(handle, result));
        size = Mem.getInt(result);
    }

    static Communicator world() {
        return predefined(MPI_COMM_WORLD, "MPI_COMM_WORLD");
    }

    static Communicator self() {
        return predefined(MPI_COMM_SELF, "MPI_COMM_SELF");
    }

    private static Communicator predefined(long handle, String name) {
        try (Call call = enter()) {
            return new Communicator(call, handle, Release.NEVER, name);
        }
    }

    /** Returns the native handle, which stays valid for the length of the call. */
    long handle(Call call) {
        return call.use(this).handle;
    }

    @Override
    public int rank() {
        RUNTIME.checkOpen();
        checkOpen();
        return rank;
    }

    @Override
    public int size() {
        RUNTIME.checkOpen();
        checkOpen();
        return size;
    }

    /** Checks a destination, and returns it as the library spells it. */
    int destination(int peer) {
        if (peer >= 0 && peer < size) {
            return peer;
        }
        if (peer == PROC_NULL) {
            return MPI_PROC_NULL;
        }
        throw noSuchRank("destination", peer);
    }

    /** Checks a source, and returns it as the library spells it. */
    int source(int peer) {
        if (peer >= 0 && peer < size) {
            return peer;
        }
        return switch (peer) {
            case ANY_SOURCE -> MPI_ANY_SOURCE;
            case PROC_NULL -> MPI_PROC_NULL;
            default -> throw noSuchRank("source", peer);
        };
    }

    /** Checks the root of a collective operation. */
    int root(int root) {
        if (root < 0 || root >= size) {
            throw noSuchRank("root", root);
        }
        return root;
    }

    private IllegalArgumentException noSuchRank(String role, int peer) {
        String given = switch (peer) {
            case ANY_SOURCE -> "ANY_SOURCE";
            case ANY_TAG -> "ANY_TAG";
            case PROC_NULL -> "PROC_NULL";
            default -> Integer.toString(peer);
        };
        return refuse(
                "The " + role + " " + given + " is not a rank of " + label + ", which has ranks 0 to " + (size - 1));
    }

    @Override
    protected void release(Call call) {
        long cell = call.alloc(Handles.SIZE);
        Handles.write(cell, handle);
        check(MPI_Comm_free.call(cell));
    }

    @Override
    public String toString() {
        return label;
    }
}
