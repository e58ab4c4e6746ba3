package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.raw.neutral.Constants.MPI_ANY_SOURCE;
import static io.github.panampi.raw.neutral.Constants.MPI_CART;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_NULL;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;
import static io.github.panampi.raw.neutral.Constants.MPI_DIST_GRAPH;
import static io.github.panampi.raw.neutral.Constants.MPI_GRAPH;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX_OBJECT_NAME;
import static io.github.panampi.raw.neutral.Constants.MPI_WIN_NULL;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.raw.neutral.Calls.PMPI_Cart_shift;
import io.github.panampi.raw.neutral.Calls.PMPI_Cartdim_get;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_get_name;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_group;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_rank;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_remote_group;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_size;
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
import io.github.panampi.tool.Invocation;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Whom the ranks of a communicator or a window stand for. It stays valid for a request that outlives the handle. */
final class Peers {
    static final Peers NOBODY = new Peers("", new int[0], 0, 0, false);
    static final HandleMap<Peers> COMMUNICATORS = new HandleMap<>();
    static final HandleMap<Peers> WINDOWS = new HandleMap<>();
    /** The communicator of each message that a probe has matched. */
    static final HandleMap<Peers> MESSAGES = new HandleMap<>();

    private static final int MOST_IN_LABEL = 4;

    final String label;
    final int rank;
    final int localSize;
    final boolean inter;
    /** The world rank of each rank that can be a peer: those of the remote group, if there is one. */
    private final int[] world;

    private volatile int @Nullable [][] neighbours;

    private Peers(String label, int[] world, int rank, int localSize, boolean inter) {
        this.label = label;
        this.world = world;
        this.rank = rank;
        this.localSize = localSize;
        this.inter = inter;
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

    static Peers ofCommunicator(long comm) {
        Peers known = COMMUNICATORS.get(comm);
        return known == null ? askCommunicator(comm) : known;
    }

    static Peers ofWindow(long window) {
        Peers known = WINDOWS.get(window);
        return known == null ? askWindow(window) : known;
    }

    /** A handle that the library refuses has no peers, and the program's own call will get the error. */
    private static Peers askCommunicator(long comm) {
        try (Arena arena = Arena.ofConfined()) {
            long cell = arena.allocate(Long.BYTES, Long.BYTES).address();
            if (comm == 0 || comm == MPI_COMM_NULL || PMPI_Comm_test_inter.call(comm, cell) != 0) {
                return NOBODY;
            }
            boolean inter = Mem.getInt(cell) != 0;
            int rank = PMPI_Comm_rank.call(comm, cell) == 0 ? Mem.getInt(cell) : 0;
            int size = PMPI_Comm_size.call(comm, cell) == 0 ? Mem.getInt(cell) : 0;
            if ((inter ? PMPI_Comm_remote_group.call(comm, cell) : PMPI_Comm_group.call(comm, cell)) != 0) {
                return NOBODY;
            }
            int[] world = translateAndFree(arena, cell);
            long name = arena.allocate(MPI_MAX_OBJECT_NAME + 1L).address();
            PMPI_Comm_get_name.call(comm, name, cell);
            String label = label(name, inter ? "an intercommunicator to" : "a communicator of", world);
            Peers peers = new Peers(label, world, rank, size, inter);
            COMMUNICATORS.put(comm, peers);
            return peers;
        }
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
            Peers peers = new Peers(label(name, "a window of", world), world, 0, world.length, false);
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
        PMPI_Group_translate_ranks.call(group, size, ranks, Handles.read(cell), translated);
        PMPI_Group_free.call(cell);
        PMPI_Group_free.call(groupCell);
        int[] world = Mem.getInts(translated, size);
        // MPI_UNDEFINED, for a process of another job, is negative in every ABI.
        Arrays.setAll(world, i -> Math.max(world[i], Invocation.NONE));
        return world;
    }

    private static String label(long name, String kind, int[] world) {
        String given = Mem.getString(name);
        if (!given.isEmpty()) {
            return given;
        }
        StringJoiner ranks = new StringJoiner(" ", kind + " ranks [", "]");
        for (int i = 0; i < Math.min(world.length, MOST_IN_LABEL); i++) {
            ranks.add(world[i] < 0 ? "?" : Integer.toString(world[i]));
        }
        if (world.length > MOST_IN_LABEL) {
            ranks.add("and " + (world.length - MOST_IN_LABEL) + " more");
        }
        return ranks.toString();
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
