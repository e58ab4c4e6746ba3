package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.raw.neutral.Constants.MPI_ANY_SOURCE;
import static io.github.panampi.raw.neutral.Constants.MPI_CART;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_NULL;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;
import static io.github.panampi.raw.neutral.Constants.MPI_DIST_GRAPH;
import static io.github.panampi.raw.neutral.Constants.MPI_GRAPH;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX_OBJECT_NAME;
import static io.github.panampi.raw.neutral.Constants.MPI_ROOT;
import static io.github.panampi.raw.neutral.Constants.MPI_WIN_NULL;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.tools.Identities;
import io.github.panampi.raw.neutral.Calls.PMPI_Cart_shift;
import io.github.panampi.raw.neutral.Calls.PMPI_Cartdim_get;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_get_name;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_group;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_rank;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_remote_group;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_test_inter;
import io.github.panampi.raw.neutral.Calls.PMPI_Dist_graph_neighbors;
import io.github.panampi.raw.neutral.Calls.PMPI_Dist_graph_neighbors_count;
import io.github.panampi.raw.neutral.Calls.PMPI_Graph_neighbors;
import io.github.panampi.raw.neutral.Calls.PMPI_Graph_neighbors_count;
import io.github.panampi.raw.neutral.Calls.PMPI_Group_free;
import io.github.panampi.raw.neutral.Calls.PMPI_Group_size;
import io.github.panampi.raw.neutral.Calls.PMPI_Group_translate_ranks;
import io.github.panampi.raw.neutral.Calls.PMPI_Topo_test;
import io.github.panampi.raw.neutral.Calls.PMPI_Win_get_group;
import io.github.panampi.raw.neutral.Calls.PMPI_Win_get_name;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.Invocation;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Whom the ranks of a communicator, a window or a file stand for. It stays valid for a request that outlives the handle. */
final class Peers {
    static final Peers NOBODY = new Peers(new int[0], new int[0], 0, Lineage.UNKNOWN, CommInfo.NONE);
    static final HandleMap<Peers> COMMUNICATORS = new HandleMap<>();
    static final HandleMap<Peers> WINDOWS = new HandleMap<>();
    static final HandleMap<Peers> FILES = new HandleMap<>();

    final CommInfo info;
    final int rank;
    final int localSize;
    final boolean inter;
    private final int[] local;
    private final int[] remote;
    /** The world rank of each rank that can be a peer: those of the remote group, if there is one. */
    private final int[] world;

    private final Lineage lineage;
    private volatile int @Nullable [][] neighbours;

    private Peers(int[] local, int[] remote, int rank, Lineage lineage, CommInfo info) {
        this.info = info;
        this.local = local;
        this.remote = remote;
        this.rank = rank;
        this.lineage = lineage;
        localSize = local.length;
        inter = remote.length > 0;
        world = inter ? remote : local;
    }

    private static Peers of(int[] local, int[] remote, int rank, Lineage lineage, String name) {
        return new Peers(
                local,
                remote,
                rank,
                lineage,
                new CommInfo(lineage.id, name, Identities.list(local), Identities.list(remote)));
    }

    /** Returns a number for the members, which is the same on both sides of an intercommunicator. */
    private long members() {
        return Identities.of(local) + Identities.of(remote);
    }

    private String description() {
        return Identities.describe(inter ? "an intercommunicator to ranks" : "a communicator of ranks", world);
    }

    /** Returns the same under another name, or if that is empty under its description. */
    Peers named(String name) {
        return of(local, remote, rank, lineage, name.isEmpty() ? description() : name);
    }

    /** Returns a window or a file that has just been made on this communicator. */
    Peers child(String words) {
        return of(local, remote, rank, lineage.child(members(), 0), Identities.describe(words + " ranks", world));
    }

    Peers duplicate() {
        return of(local, remote, rank, lineage.child(members(), 0), description());
    }

    /** Returns a communicator that has just been made from this one. It has no members if its handle is null. */
    Peers child(long comm, long tag) {
        Peers made = askCommunicator(comm);
        // Where two groups join, each has passed a communicator of its own.
        Lineage common = made.inter && !inter ? Lineage.UNKNOWN : lineage;
        return of(made.local, made.remote, made.rank, common.child(made.members(), tag), made.info.name());
    }

    int count() {
        return world.length;
    }

    int inWorld(int peer) {
        if (peer >= 0 && peer < world.length) {
            return world[peer];
        }
        return peer == MPI_ANY_SOURCE ? Invocation.ANY : Invocation.NONE;
    }

    int rootInWorld(int root) {
        return inter && root == MPI_ROOT ? local[rank] : inWorld(root);
    }

    static Peers ofCommunicator(long comm) {
        Peers known = COMMUNICATORS.get(comm);
        if (known == null) {
            known = askCommunicator(comm);
            COMMUNICATORS.put(comm, known.localSize == 0 ? null : known);
        }
        return known;
    }

    static Peers ofFile(long file) {
        return Objects.requireNonNullElse(FILES.get(file), NOBODY);
    }

    static Peers ofWindow(long window) {
        Peers known = WINDOWS.get(window);
        return known == null ? askWindow(window) : known;
    }

    /** A handle that the library refuses has no peers, and the program's own call will get the error. */
    private static Peers askCommunicator(long comm) {
        if (comm == MPI_COMM_WORLD) {
            return RUNTIME.rank().isPresent() ? world() : NOBODY;
        }
        try (Arena arena = Arena.ofConfined()) {
            long cell = arena.allocate(Long.BYTES, Long.BYTES).address();
            if (comm == 0 || comm == MPI_COMM_NULL || PMPI_Comm_test_inter.call(comm, cell) != 0) {
                return NOBODY;
            }
            boolean inter = Mem.getInt(cell) != 0;
            int rank = PMPI_Comm_rank.call(comm, cell) == 0 ? Mem.getInt(cell) : 0;
            if (PMPI_Comm_group.call(comm, cell) != 0) {
                return NOBODY;
            }
            int[] local = translateAndFree(arena, cell);
            int[] remote =
                    inter && PMPI_Comm_remote_group.call(comm, cell) == 0 ? translateAndFree(arena, cell) : new int[0];
            long name = arena.allocate(MPI_MAX_OBJECT_NAME + 1L).address();
            PMPI_Comm_get_name.call(comm, name, cell);
            return new Peers(local, remote, rank, Lineage.found(comm, Identities.of(local)), CommInfo.NONE)
                    .named(Mem.getString(name));
        }
    }

    /** Every job needs these, and asking the library would take milliseconds to link. */
    private static Peers world() {
        int[] all = IntStream.range(0, RUNTIME.size()).toArray();
        Lineage lineage = Lineage.found(MPI_COMM_WORLD, Identities.of(all));
        return of(all, new int[0], RUNTIME.rank().orElseThrow(), lineage, "MPI_COMM_WORLD");
    }

    private static Peers askWindow(long window) {
        try (Arena arena = Arena.ofConfined()) {
            long cell = arena.allocate(Long.BYTES, Long.BYTES).address();
            if (window == 0 || window == MPI_WIN_NULL || PMPI_Win_get_group.call(window, cell) != 0) {
                return NOBODY;
            }
            int[] world = translateAndFree(arena, cell);
            long name = arena.allocate(MPI_MAX_OBJECT_NAME + 1L).address();
            PMPI_Win_get_name.call(window, name, cell);
            String given = Mem.getString(name);
            Peers peers = of(
                    world,
                    new int[0],
                    0,
                    Lineage.UNKNOWN,
                    given.isEmpty() ? Identities.describe("a window of ranks", world) : given);
            WINDOWS.put(window, peers);
            return peers;
        }
    }

    private static int[] translateAndFree(Arena arena, long groupCell) {
        long group = Handles.read(groupCell);
        long cell = arena.allocate(Long.BYTES, Long.BYTES).address();
        PMPI_Group_size.call(group, cell);
        int size = Mem.getInt(cell);
        long ranks =
                arena.allocateFrom(JAVA_INT, IntStream.range(0, size).toArray()).address();
        long translated = arena.allocate(JAVA_INT, size).address();
        PMPI_Comm_group.call(MPI_COMM_WORLD, cell);
        int code = PMPI_Group_translate_ranks.call(group, size, ranks, Handles.read(cell), translated);
        PMPI_Group_free.call(cell);
        PMPI_Group_free.call(groupCell);
        int[] world = Mem.getInts(translated, size);
        // MPI_UNDEFINED, for a process of another job, is negative in every ABI.
        Arrays.setAll(world, i -> code == 0 ? Math.max(world[i], Invocation.NONE) : Invocation.NONE);
        return world;
    }

    /** Returns the neighbours in the order of a neighbourhood collective's blocks, with {@code MPI_PROC_NULL}s. */
    int[] neighbours(long comm, boolean outgoing) {
        int[][] known = neighbours;
        if (known == null) {
            known = askNeighbours(comm);
            neighbours = known;
        }
        return known[outgoing ? 1 : 0];
    }

    private int[][] askNeighbours(long comm) {
        try (Arena arena = Arena.ofConfined()) {
            long cells = arena.allocate(JAVA_INT, 3).address();
            int topology = count() > 0 && PMPI_Topo_test.call(comm, cells) == 0 ? Mem.getInt(cells) : -1;
            if (topology == MPI_DIST_GRAPH) {
                PMPI_Dist_graph_neighbors_count.call(comm, cells, cells + 4, cells + 8);
                int in = Mem.getInt(cells);
                int out = Mem.getInt(cells + 4);
                long sources = arena.allocate(JAVA_INT, in + 1L).address();
                long targets = arena.allocate(JAVA_INT, out + 1L).address();
                long weights = arena.allocate(JAVA_INT, in + out + 2L).address();
                PMPI_Dist_graph_neighbors.call(comm, in, sources, weights, out, targets, weights + 4L * (in + 1));
                return new int[][] {Mem.getInts(sources, in), Mem.getInts(targets, out)};
            }
            int[] both = {};
            if (topology == MPI_GRAPH) {
                PMPI_Graph_neighbors_count.call(comm, rank, cells);
                long ranks = arena.allocate(JAVA_INT, Mem.getInt(cells) + 1L).address();
                PMPI_Graph_neighbors.call(comm, rank, Mem.getInt(cells), ranks);
                both = Mem.getInts(ranks, Mem.getInt(cells));
            } else if (topology == MPI_CART) {
                PMPI_Cartdim_get.call(comm, cells);
                both = new int[2 * Mem.getInt(cells)];
                for (int i = 0; i < both.length; i += 2) {
                    PMPI_Cart_shift.call(comm, i / 2, 1, cells, cells + 4);
                    both[i] = Mem.getInt(cells);
                    both[i + 1] = Mem.getInt(cells + 4);
                }
            }
            return new int[][] {both, both};
        }
    }
}
