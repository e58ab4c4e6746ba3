package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Grid;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The exchange of the six faces of 128^3 doubles on the heap: by one call, against six of {@code sendRecv}. */
public class Halo extends Comparison {
    private static final int SIDE = 128;
    private static final int FACES = 6;

    private final Buf<double[]> cells = Buf.of(new double[(SIDE + 2) * (SIDE + 2) * (SIDE + 2)]);
    private final List<Buf<double[]>> edges = faces(1, SIDE);
    private final List<Buf<double[]>> ghosts = faces(0, SIDE + 1);
    private final Comm grid;
    private final List<Grid.Shift> shifts;

    /** For JMH. */
    public Halo() {
        this(false);
    }

    /** A grid that is periodic wraps round, so that every face has a neighbour. */
    Halo(boolean periodic) {
        boolean[] wraps = {periodic, periodic, periodic};
        grid = scope.own(world.createGrid(new int[] {2, 1, 1}, wraps, false).orElseThrow());
        Grid places = grid.grid();
        shifts = IntStream.range(0, FACES)
                .mapToObj(face -> places.shift(face / 2, face % 2 == 0 ? -1 : 1))
                .toList();
    }

    private List<Buf<double[]>> faces(int lowLayer, int highLayer) {
        return IntStream.range(0, FACES)
                .mapToObj(face -> layer(face / 2, face % 2 == 0 ? lowLayer : highLayer))
                .toList();
    }

    private Buf<double[]> layer(int dimension, int index) {
        int[] sizes = {SIDE + 2, SIDE + 2, SIDE + 2};
        int[] box = {SIDE, SIDE, SIDE};
        int[] start = {1, 1, 1};
        box[dimension] = 1;
        start[dimension] = index;
        return scope.own(Datatype.of(Type.DOUBLE).subarray(sizes, box, start, Datatype.Order.ROW_MAJOR))
                .over(cells, 1);
    }

    @Override
    protected List<Rival> rivals() {
        Faces payload = new Faces();
        return List.of(new Rival("sendRecv", this::oneByOne, payload), new Rival("allToAllW", this::atOnce, payload));
    }

    private void oneByOne(int repeats) {
        for (int i = 0; i < repeats; i++) {
            for (int face = 0; face < FACES; face++) {
                Grid.Shift shift = shifts.get(face);
                grid.sendRecv(edges.get(face), shift.destination(), face, ghosts.get(face ^ 1), shift.source(), face);
            }
        }
    }

    private void atOnce(int repeats) {
        for (int i = 0; i < repeats; i++) {
            grid.neighborAllToAllW(edges, ghosts);
        }
    }

    private final class Faces implements Rival.Payload {
        @Override
        public void prepare(int round) {
            edges.forEach(edge -> edge.copyFrom(filled(round, grid.rank())));
        }

        @Override
        public void check(int round, int repeats) {
            for (int face = 0; face < FACES; face++) {
                int source = shifts.get(face).source();
                if (source != Comm.PROC_NULL
                        && !Arrays.equals(ghosts.get(face ^ 1).toArray(), filled(round, source))) {
                    throw new IllegalStateException("Rank " + grid.rank() + " has wrong values at face " + (face ^ 1));
                }
            }
        }

        private static double[] filled(int round, int rank) {
            double[] values = new double[SIDE * SIDE];
            Arrays.fill(values, 1 + rank + 2 * round);
            return values;
        }
    }
}
