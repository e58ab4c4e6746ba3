package io.github.panampi.mpi.internal.collective;

import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Grid;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Pieces;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Topology;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Buffers;
import io.github.panampi.raw.neutral.Forms.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.stream.IntStream;

/**
 * Keeps the neighbourhood all-to-all right on a grid with a periodic dimension of one or two ranks.
 *
 * <p>There several neighbours are one rank, and only the standard's rule tells their pieces apart: what is sent upward
 * arrives from below. Libraries mix them up, each in its own way and not in every form. So the function is first tried
 * on a grid of this rank alone, and the pieces to receive are reordered to undo what it did.
 */
@SuppressWarnings("EnumOrdinal") // A private table by ordinal.
public final class NeighborOrder {
    private enum Function {
        EQUAL,
        VARYING,
        MIXED
    }

    private static final int[] UNCHANGED = {};
    private static final Map<Communicator, int[][]> ORDERS = new WeakHashMap<>();

    private NeighborOrder() {}

    public static <R> R equal(Form<R> form, Communicator comm, Buf<?> pieces, Buf<?> received) {
        if (order(comm, form.kind, Function.EQUAL).length == 0) {
            return EqualExchange.ALL_TO_ALL.run(form, comm, Peers.NEIGHBORS, Region.of(pieces), received);
        }
        return varying(
                form, comm, PieceLayout.equal(pieces, comm.outDegree()), PieceLayout.equal(received, comm.inDegree()));
    }

    public static <R> R varying(Form<R> form, Communicator comm, PieceLayout<?> pieces, PieceLayout<?> received) {
        Objects.requireNonNull(pieces, "pieces");
        int[] order = order(comm, form.kind, Function.VARYING);
        if (order.length == 0) {
            return AllToAllV.varying(form, comm, Peers.NEIGHBORS, pieces, received);
        }
        Buffers.checkOneEach(received.size(), order.length);
        long[] counts = IntStream.of(order).mapToLong(received::count).toArray();
        long[] places = received.offsets();
        long[] offsets = IntStream.of(order).mapToLong(i -> places[i]).toArray();
        return AllToAllV.varying(
                form, comm, Peers.NEIGHBORS, pieces, (PieceLayout<?>) Pieces.of(received.buffer(), counts, offsets));
    }

    public static <R> R mixed(
            Form<R> form, Communicator comm, List<? extends Buf<?>> pieces, List<? extends Buf<?>> received) {
        Objects.requireNonNull(pieces, "pieces");
        int[] order = order(comm, form.kind, Function.MIXED);
        if (order.length == 0) {
            return AllToAllW.exchange(form, comm, Peers.NEIGHBORS, pieces, received);
        }
        Buffers.checkOneEach(received.size(), order.length);
        List<Buf<?>> reordered =
                IntStream.of(order).<Buf<?>>mapToObj(received::get).toList();
        return AllToAllW.exchange(form, comm, Peers.NEIGHBORS, pieces, reordered);
    }

    /** Returns which of the program's pieces each of the library's must be, or nothing if they are the same. */
    private static synchronized int[] order(Communicator comm, Kind kind, Function function) {
        int functions = Function.MIXED.ordinal() + 1;
        int[][] known = ORDERS.computeIfAbsent(comm, _ -> new int[Kind.values().length * Function.values().length][]);
        int index = kind.ordinal() * functions + function.ordinal();
        if (known[index] == null) {
            known[index] = comm.topology() == Topology.GRID ? orderOn(comm.grid(), kind, function) : UNCHANGED;
        }
        return known[index];
    }

    private static int[] orderOn(Grid grid, Kind kind, Function function) {
        int[] lengths = grid.dimensions();
        boolean[] periodic = grid.periodic();
        int[] plain = IntStream.range(0, 2 * lengths.length).toArray();
        int[] order = plain.clone();
        // A ring of two has a neighbour to itself, while all rings of one share theirs.
        for (int dimension = 0; dimension < lengths.length; dimension++) {
            if (periodic[dimension] && lengths[dimension] == 2) {
                correct(order, new int[] {dimension}, kind, function);
            }
        }
        int[] loops = IntStream.range(0, lengths.length)
                .filter(d -> periodic[d] && lengths[d] == 1)
                .toArray();
        if (loops.length > 0) {
            correct(order, loops, kind, function);
        }
        return Arrays.equals(order, plain) ? UNCHANGED : order;
    }

    /** Corrects the order for some dimensions whose neighbours are all one rank. */
    private static void correct(int[] order, int[] dimensions, Kind kind, Function function) {
        int[] arrived = trial(dimensions.length, kind, function);
        for (int slot = 0; slot < arrived.length; slot++) {
            int belongs = arrived[slot] ^ 1;
            order[2 * dimensions[slot / 2] + slot % 2] = 2 * dimensions[belongs / 2] + belongs % 2;
        }
    }

    /** Returns the index of the piece sent that the library puts in each piece received. */
    private static int[] trial(int dimensions, Kind kind, Function function) {
        int[] lengths = new int[dimensions];
        boolean[] periodic = new boolean[dimensions];
        Arrays.fill(lengths, 1);
        Arrays.fill(periodic, true);
        int[] arrived = new int[2 * dimensions];
        PieceLayout<int[]> from =
                PieceLayout.equal(Buf.of(IntStream.range(0, arrived.length).toArray()), arrived.length);
        PieceLayout<int[]> into = PieceLayout.equal(Buf.of(arrived), arrived.length);
        Form<?> form = switch (kind) {
            case BLOCKING -> Form.BLOCKING;
            case NONBLOCKING -> Form.nonblocking();
            case PERSISTENT -> Form.persistent(Map.of());
        };
        try (Communicator alone = (Communicator)
                Communicator.self().createGrid(lengths, periodic, false).orElseThrow()) {
            Object outcome = switch (function) {
                case EQUAL -> EqualExchange.ALL_TO_ALL.run(form, alone, Peers.NEIGHBORS, from.span(), into.buffer());
                case VARYING -> AllToAllV.varying(form, alone, Peers.NEIGHBORS, from, into);
                case MIXED -> AllToAllW.exchange(form, alone, Peers.NEIGHBORS, from.all(), into.all());
            };
            if (outcome instanceof Request request) {
                try (request) {
                    if (request instanceof PersistentRequest persistent) {
                        persistent.start();
                    }
                    request.await();
                }
            }
        }
        return arrived;
    }
}
