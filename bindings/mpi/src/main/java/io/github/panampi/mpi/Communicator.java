package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.RUNTIME;
import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;
import static io.github.panampi.mpi.Native.onThisRank;
import static io.github.panampi.mpi.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_ANY_SOURCE;
import static io.github.panampi.raw.neutral.Constants.MPI_CART;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_SELF;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;
import static io.github.panampi.raw.neutral.Constants.MPI_DIST_GRAPH;
import static io.github.panampi.raw.neutral.Constants.MPI_ERRORS_RETURN;
import static io.github.panampi.raw.neutral.Constants.MPI_GRAPH;
import static io.github.panampi.raw.neutral.Constants.MPI_PROC_NULL;
import static io.github.panampi.raw.neutral.Constants.MPI_ROOT;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_free;
import io.github.panampi.raw.neutral.Calls.PMPI_Cartdim_get;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_rank;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_remote_size;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_set_errhandler;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_size;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_test_inter;
import io.github.panampi.raw.neutral.Calls.PMPI_Dist_graph_neighbors_count;
import io.github.panampi.raw.neutral.Calls.PMPI_Graph_neighbors_count;
import io.github.panampi.raw.neutral.Calls.PMPI_Topo_test;
import io.github.panampi.raw.neutral.Handles;
import org.jspecify.annotations.Nullable;

/** A communicator's native handle, and the ranks that are valid in it. */
final class Communicator extends Resource implements Comm {
    private final long handle;
    private final int rank;
    private final int size;
    private final boolean inter;
    private final int peerCount;
    private final String label;
    private volatile @Nullable Degrees degrees;

    private record Degrees(int in, int out) {}

    private Communicator(Call call, long handle, Release release, String label, boolean inter) {
        super(RUNTIME, release);
        this.handle = handle;
        this.label = label;
        this.inter = inter;
        long result = call.alloc(Integer.BYTES);
        check(PMPI_Comm_rank.call(handle, result));
        rank = Mem.getInt(result);
        check(PMPI_Comm_size.call(handle, result));
        size = Mem.getInt(result);
        if (inter) {
            check(PMPI_Comm_remote_size.call(handle, result));
        }
        peerCount = Mem.getInt(result);
    }

    static Communicator world() {
        return predefined(MPI_COMM_WORLD, "MPI_COMM_WORLD");
    }

    static Communicator self() {
        return predefined(MPI_COMM_SELF, "MPI_COMM_SELF");
    }

    private static Communicator predefined(long handle, String name) {
        try (Call call = enter()) {
            return new Communicator(call, handle, Release.NEVER, name, false);
        }
    }

    /** Takes over a handle that the library has just made, which is not {@code MPI_COMM_NULL}. */
    static Communicator created(Call call, long handle) {
        long inter = call.alloc(Integer.BYTES);
        check(PMPI_Comm_set_errhandler.call(handle, MPI_ERRORS_RETURN));
        check(PMPI_Comm_test_inter.call(handle, inter));
        return new Communicator(call, handle, Release.COLLECTIVE, "this communicator", Mem.getInt(inter) != 0);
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

    @Override
    public boolean isInter() {
        RUNTIME.checkOpen();
        checkOpen();
        return inter;
    }

    /** Returns how many ranks this one can address: those of the remote group, if there is one. */
    int peerCount() {
        return peerCount;
    }

    /** Returns how many pieces a neighbourhood collective receives. Throws if there is no topology. */
    int inDegree() {
        return degrees().in;
    }

    /** Returns how many pieces a neighbourhood collective sends. Throws if there is no topology. */
    int outDegree() {
        return degrees().out;
    }

    private Degrees degrees() {
        Degrees known = degrees;
        if (known == null) {
            try (Call call = enter()) {
                long in = call.alloc(Integer.BYTES);
                long out = call.alloc(Integer.BYTES);
                check(PMPI_Topo_test.call(handle(call), in));
                int kind = Mem.getInt(in);
                if (kind == MPI_CART) {
                    check(PMPI_Cartdim_get.call(handle, in));
                    known = new Degrees(2 * Mem.getInt(in), 2 * Mem.getInt(in));
                } else if (kind == MPI_GRAPH) {
                    check(PMPI_Graph_neighbors_count.call(handle, rank, in));
                    known = new Degrees(Mem.getInt(in), Mem.getInt(in));
                } else if (kind == MPI_DIST_GRAPH) {
                    check(PMPI_Dist_graph_neighbors_count.call(handle, in, out, call.word()));
                    known = new Degrees(Mem.getInt(in), Mem.getInt(out));
                } else {
                    throw new IllegalStateException(label + " has no topology" + onThisRank());
                }
            }
            degrees = known;
        }
        return known;
    }

    /** Checks a destination, and returns it as the library spells it. */
    int destination(int peer) {
        if (peer >= 0 && peer < peerCount) {
            return peer;
        }
        if (peer == PROC_NULL) {
            return MPI_PROC_NULL;
        }
        throw noSuchRank("destination", peer);
    }

    /** Checks a source, and returns it as the library spells it. */
    int source(int peer) {
        if (peer >= 0 && peer < peerCount) {
            return peer;
        }
        return switch (peer) {
            case ANY_SOURCE -> MPI_ANY_SOURCE;
            case PROC_NULL -> MPI_PROC_NULL;
            default -> throw noSuchRank("source", peer);
        };
    }

    /** Checks the root of a collective operation, and returns it as the library spells it. */
    int root(int root) {
        if (root >= 0 && root < peerCount) {
            return root;
        }
        if (inter && (root == ROOT || root == PROC_NULL)) {
            return root == ROOT ? MPI_ROOT : MPI_PROC_NULL;
        }
        throw noSuchRank("root", root);
    }

    /** Tells whether this process is the root that it has named. */
    boolean isRoot(int root) {
        return root == (inter ? ROOT : rank);
    }

    /** Throws if this is an intercommunicator, on which an operation is not defined. */
    void requireIntra(String operation) {
        if (inter) {
            throw new IllegalStateException(
                    operation + " is not defined on an intercommunicator: merge it first" + onThisRank());
        }
    }

    private IllegalArgumentException noSuchRank(String role, int peer) {
        String given = switch (peer) {
            case ANY_SOURCE -> "ANY_SOURCE";
            case ANY_TAG -> "ANY_TAG";
            case PROC_NULL -> "PROC_NULL";
            case ROOT -> "ROOT";
            default -> Integer.toString(peer);
        };
        String group = inter ? "the remote group of " + label : label;
        return refuse("The " + role + " " + given + " is not a rank of " + group + ", which has ranks 0 to "
                + (peerCount - 1));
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
