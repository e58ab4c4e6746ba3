package io.github.panampi.bench.suite;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.samples.Heat;
import io.github.panampi.samples.Plate;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** One step of the heat sample, with its halo exchange, against the same solver in C. */
public class HeatStep extends Comparison {
    private static final int SIZE = 256;
    private static final int ROWS = SIZE / 2;
    private static final long ROW_BYTES = (SIZE + 2L) * Double.BYTES;

    /** For JMH. */
    public HeatStep() {}

    @Override
    protected List<Rival> rivals() {
        InC c = new InC();
        InJava java = new InJava();
        return List.of(
                new Rival("C", C.loop("heat", c.grids.get(0), c.grids.get(1), SIZE), c),
                new Rival("heap", java::solve, java));
    }

    private static Plate solvedAlone(int steps) {
        Plate whole = new Plate(SIZE, 0, 1);
        for (int step = 0; step < steps; step++) {
            whole.step();
        }
        return whole;
    }

    private final class InJava implements Rival.Payload {
        private Plate band = new Plate(SIZE, world.rank(), 2);

        @Override
        public void prepare(int round) {
            band = new Plate(SIZE, world.rank(), 2);
        }

        void solve(int steps) {
            for (int step = 0; step < steps; step++) {
                Heat.exchangeHalos(world, band);
                band.step();
            }
        }

        @Override
        public void check(int round, int steps) {
            if (!band.isPartOf(solvedAlone(steps))) {
                throw new IllegalStateException("The Java solver differs from the serial solve");
            }
        }
    }

    private final class InC implements Rival.Payload {
        final List<MemorySegment> grids =
                List.of(scope.allocate((ROWS + 2) * ROW_BYTES, 64), scope.allocate((ROWS + 2) * ROW_BYTES, 64));

        @Override
        public void prepare(int round) {
            for (MemorySegment grid : grids) {
                grid.fill((byte) 0)
                        .copyFrom(new Plate(SIZE, world.rank(), 2).row(0).segment());
            }
        }

        @Override
        public void check(int round, int steps) {
            Plate whole = solvedAlone(steps);
            for (int row = 1; row <= ROWS; row++) {
                MemorySegment found =
                        grids.get(steps % 2).asSlice(row * ROW_BYTES, ROW_BYTES, JAVA_DOUBLE.byteAlignment());
                if (found.mismatch(whole.row(world.rank() * ROWS + row).segment()) >= 0) {
                    throw new IllegalStateException("The C solver differs from the serial solve in row " + row);
                }
            }
        }
    }
}
