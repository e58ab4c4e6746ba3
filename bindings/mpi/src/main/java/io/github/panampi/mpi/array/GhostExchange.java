package io.github.panampi.mpi.array;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Batch;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Datatype.Order;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The messages that fill a rank's ghosts.
 *
 * <p>The blocking form goes through the dimensions from the last to the first, and each passes on the ghosts that those before
 * have brought. That fills the corners with no message of their own, and the largest faces lie in one piece. The split form has
 * all its messages in flight at once, so there each corner needs one.
 */
final class GhostExchange implements AutoCloseable {
    /** All ranks move their edges in one direction. It is the tag, since one rank may be the neighbour on several sides. */
    private record Shift(int direction, Buf<?> edge, int destination, Buf<?> ghosts, int source) {}

    private final Comm comm;
    private final Blocks blocks;
    private final Views views;
    private final Batch batch;
    private final List<Shift> inTurn = new ArrayList<>();
    private final List<Shift> atOnce = new ArrayList<>();
    private boolean started;

    GhostExchange(Comm comm, Blocks blocks, Buf<?> memory) {
        this.comm = comm;
        this.blocks = blocks;
        // The program leaves these cells alone during an exchange, so the library may work on the array itself.
        views = new Views(blocks, memory.type().equals(Type.BOOLEAN) ? memory : memory.zeroCopy());
        batch = comm.batch();
        if (blocks.layout.ghosts > 0) {
            planInTurn();
            planAtOnce();
        }
    }

    private void planInTurn() {
        Box filled = blocks.own;
        for (int d = blocks.dimensions - 1; d >= 0; d--) {
            for (int step = -1; step <= 1; step += 2) {
                int[] steps = new int[blocks.dimensions];
                steps[d] = step;
                add(inTurn, steps, filled);
            }
            filled = filled.cut(d, blocks.stored.from[d], blocks.stored.to[d]);
        }
    }

    private void planAtOnce() {
        for (int direction = 0; direction < Math.powExact(3, blocks.dimensions); direction++) {
            int[] steps = new int[blocks.dimensions];
            for (int d = 0; d < steps.length; d++) {
                steps[d] = direction / Math.powExact(3, d) % 3 - 1;
            }
            int turns = IntStream.of(steps).map(Math::abs).sum();
            if (blocks.layout.corners ? turns > 0 : turns == 1) {
                // Where nobody needs the corners, a face of the first dimension takes them along, to lie in one piece.
                add(atOnce, steps, !blocks.layout.corners && steps[0] != 0 ? blocks.stored : blocks.own);
            }
        }
    }

    private void add(List<Shift> shifts, int[] steps, Box width) {
        int[] back = IntStream.of(steps).map(step -> -step).toArray();
        int destination = blocks.neighbor(steps);
        int source = blocks.neighbor(back);
        if (destination != Comm.PROC_NULL || source != Comm.PROC_NULL) {
            int direction = IntStream.of(steps).reduce(0, (number, step) -> 3 * number + step + 1);
            shifts.add(new Shift(
                    direction,
                    layers(blocks.own, steps, width),
                    destination,
                    layers(blocks.stored, back, width),
                    source));
        }
    }

    /** Returns the outermost layers of a box in a direction. In the other dimensions they are as wide as a second box. */
    private Buf<?> layers(Box box, int[] steps, Box width) {
        Box part = width;
        for (int d = 0; d < steps.length; d++) {
            if (steps[d] != 0) {
                int from = steps[d] < 0 ? box.from[d] : box.to[d] - blocks.layout.ghosts;
                part = part.cut(d, from, from + blocks.layout.ghosts);
            }
        }
        return views.of(part, Order.ROW_MAJOR);
    }

    void run() {
        checkIdle();
        for (int i = 0; i < inTurn.size(); i++) {
            Shift shift = inTurn.get(i);
            comm.sendRecv(shift.edge, shift.destination, shift.direction, shift.ghosts, shift.source, shift.direction);
        }
    }

    void start() {
        checkIdle();
        for (Shift shift : atOnce) {
            if (shift.source != Comm.PROC_NULL) {
                batch.irecv(shift.ghosts, shift.source, shift.direction);
            }
        }
        for (Shift shift : atOnce) {
            if (shift.destination != Comm.PROC_NULL) {
                batch.isend(shift.edge, shift.destination, shift.direction);
            }
        }
        started = true;
    }

    void finish() {
        if (!started) {
            throw new IllegalStateException("No exchange is under way: call startExchange first");
        }
        batch.awaitAll();
        started = false;
    }

    void checkIdle() {
        if (started) {
            throw new IllegalStateException("An exchange is under way: call finishExchange first");
        }
    }

    @Override
    public void close() {
        batch.close();
        views.close();
    }
}
