package io.github.panampi.bench.suite;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Datatype;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** A ping-pong of one column of a matrix of 1,000 by 1,000 doubles. */
public class Column extends Comparison {
    private static final int SIDE = 1000;

    /** For JMH. */
    public Column() {}

    @Override
    protected List<Rival> rivals() {
        Datatype column = scope.own(Datatype.of(Type.DOUBLE).vector(SIDE, 1, SIDE));
        Matrices memory = new Matrices(
                scope.allocate(Type.DOUBLE, SIDE * SIDE), scope.allocate(Type.DOUBLE, SIDE * SIDE), world.rank());
        Matrices heap = new Matrices(Buf.of(new double[SIDE * SIDE]), Buf.of(new double[SIDE * SIDE]), world.rank());
        return List.of(
                new Rival("C", C.loop("column", memory.out.segment(), memory.in.segment(), SIDE), memory),
                typed("native", column, memory),
                typed("heap", column, heap));
    }

    private Rival typed(String name, Datatype column, Matrices matrices) {
        Buf<?> out = column.over(matrices.out, 1);
        Buf<?> in = column.over(matrices.in, 1);
        return new Rival(name, repeats -> PingPong.play(world, out, in, repeats), matrices);
    }

    @Override
    protected int operationsPerRepeat() {
        return 2;
    }

    private record Matrices(Buf<double[]> out, Buf<double[]> in, int rank) implements Rival.Payload {
        @Override
        public void prepare(int round) {
            for (long row = 0; row < SIDE; row++) {
                out.segment().setAtIndex(JAVA_DOUBLE, row * SIDE, 1.0 + rank + 2 * (round + row));
            }
        }

        @Override
        public void check(int round, int repeats) {
            MemorySegment cells = in.segment();
            for (long row = 0; row < SIDE; row++) {
                if (cells.getAtIndex(JAVA_DOUBLE, row * SIDE) != 2.0 - rank + 2 * (round + row)) {
                    throw new IllegalStateException("Rank " + rank + " has a wrong value in row " + row);
                }
            }
        }
    }
}
