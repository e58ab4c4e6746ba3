package io.github.panampi.tests.mpj;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpi.Datatype;
import mpi.MPI;
import mpi.Op;
import mpi.User_function;
import org.junit.jupiter.api.Test;

@SuppressWarnings("removal")
abstract class ReductionCases extends OnThreeRanks {
    /** Joins decimal digits, or strings. The order of the ranks shows in the result. */
    private static final class Join extends User_function {
        @Override
        public void Call(Object invec, int inoffset, Object inoutvec, int inoutoffset, int count, Datatype datatype) {
            for (int i = 0; i < count; i++) {
                String joined = "" + Array.get(invec, inoffset + i) + Array.get(inoutvec, inoutoffset + i);
                Array.set(inoutvec, inoutoffset + i, inoutvec instanceof String[] ? joined : Integer.valueOf(joined));
            }
        }
    }

    private Object combined(Object mine, int count, Datatype type, Op op) {
        world.Allreduce(mine, 0, mine, 0, count, type, op);
        return mine;
    }

    @Test
    void eachPredefinedOperationCombines() {
        List<Op> ops = List.of(MPI.MAX, MPI.MIN, MPI.SUM, MPI.PROD, MPI.BAND, MPI.BOR, MPI.BXOR);
        assertThat(ops.stream().map(op -> combined(of(of(3, 7, 11)[me]), 1, INT, op)))
                .containsExactly(of(11), of(3), of(21), of(231), of(3), of(15), of(15));
        assertThat(combined(of(me), 1, INT, MPI.BXOR)).isEqualTo(of(3));
        assertThat(combined(of(me + 1), 1, INT, MPI.BXOR)).isEqualTo(of(0));
        assertThat(combined(new byte[] {(byte) (me - 1)}, 1, MPI.BYTE, MPI.MIN)).isEqualTo(new byte[] {-1});
        assertThat(Stream.of(MPI.LAND, MPI.LOR, MPI.LXOR)
                        .map(op -> combined(new boolean[] {true, me > 0, false}, 3, MPI.BOOLEAN, op)))
                .containsExactly(new boolean[] {true, false, false}, new boolean[] {true, true, false}, new boolean[] {
                    true, false, false
                });
        assertThat(combined(of(me, me, 1), 1, Datatype.Vector(2, 1, 2, INT), MPI.SUM))
                .isEqualTo(of(3, me, 3));
    }

    @Test
    void anExtremeComesWithItsLowestLocation() {
        int value = Math.min(me, 1);
        assertThat(combined(of(value, 9 - me, -me, me), 2, MPI.INT2, MPI.MAXLOC))
                .isEqualTo(of(1, 7, 0, 0));
        assertThat(combined(new short[] {(short) -value, (short) me}, 1, MPI.SHORT2, MPI.MINLOC))
                .isEqualTo(new short[] {-1, 1});
        assertThat(combined(new long[] {Long.MAX_VALUE - me, me}, 1, MPI.LONG2, MPI.MINLOC))
                .isEqualTo(new long[] {Long.MAX_VALUE - 2, 2});
        assertThat(combined(new float[] {value / 2f, me}, 1, MPI.FLOAT2, MPI.MAXLOC))
                .isEqualTo(new float[] {0.5f, 1});
        assertThat(combined(new double[] {-me, me}, 1, MPI.DOUBLE2, MPI.MINLOC)).isEqualTo(new double[] {-2, 2});
    }

    @Test
    void eachReductionHonoursBothOffsets() {
        int[] out = of(-1, me, 10, 100);
        int[] in = new int[8];
        world.Reduce(out, 1, me == 1 ? in : null, 2, 2, INT, MPI.SUM, 1);
        world.Scan(out, 2, in, 4, 1, INT, MPI.SUM);
        world.Reduce_scatter(out, 1, in, 5, of(1, 0, 2, 99), INT, MPI.SUM);
        int[][] expected = {{0, 0, 0, 0, 10, 3, 0, 0}, {0, 0, 3, 30, 20, 0, 0, 0}, {0, 0, 0, 0, 30, 30, 300, 0}};
        assertThat(in).isEqualTo(expected[me]);
    }

    @Test
    void aFunctionCombinesNumbersAndObjectsInTheOrderOfTheRanks() {
        Op join = new Op(new Join(), false);
        int[] numbers = of(0, me + 1, me + 4, me + 7);
        Map<Datatype, Object> samples = new LinkedHashMap<>();
        samples.put(INT, numbers);
        samples.put(OBJECT, Arrays.stream(numbers).mapToObj(Integer::toString).toArray(String[]::new));
        samples.forEach((type, out) -> {
            Object in = Array.newInstance(out.getClass().componentType(), 4);
            world.Allreduce(out, 2, in, 0, 1, type, join);
            world.Scan(out, 1, in, 1, 1, type, join);
            world.Reduce_scatter(out, 1, in, 2, of(1, 1, 1), type, join);
            world.Reduce(out, 3, in, 3, 1, type, join, 1);
            world.Allreduce(out, 0, in, 0, 0, type, join);
            assertThat(IntStream.range(0, me == 1 ? 4 : 3)
                            .mapToObj(i -> Array.get(in, i).toString()))
                    .startsWith(
                            "456",
                            "123".substring(0, me + 1),
                            List.of("123", "456", "789").get(me))
                    .endsWith(List.of("123", "789", "789").get(me));
        });
        join.free();
        join.finalize();
    }

    @Test
    void aFunctionIsGivenTheWholeArrayInItsDatatypesLayout() {
        Datatype gapped = Datatype.Vector(2, 1, 2, INT);
        int items = 40_000;
        User_function ends = new User_function() {
            @Override
            public void Call(
                    Object invec, int inoffset, Object inoutvec, int inoutoffset, int count, Datatype datatype) {
                assertThat(List.of(count, datatype)).containsExactly(items, gapped);
                ((int[]) inoutvec)[inoutoffset + 3 * items - 1] += ((int[]) invec)[inoffset + 3 * items - 1];
            }
        };
        int[] data = new int[3 * items];
        data[1] = me;
        data[3 * items - 1] = me + 1;
        combined(data, items, gapped, new Op(ends, true));
        assertThat(of(data[1], data[3 * items - 1])).containsExactly(me, 6);
    }

    @Test
    void aFunctionMayChangeItsObjectsAndNotTheSenders() {
        StringBuilder[] out = {new StringBuilder().append(me)};
        StringBuilder[] in = new StringBuilder[1];
        User_function prepend = new User_function() {
            @Override
            public void Call(
                    Object invec, int inoffset, Object inoutvec, int inoutoffset, int count, Datatype datatype) {
                ((StringBuilder[]) inoutvec)[inoutoffset].insert(0, ((StringBuilder[]) invec)[inoffset]);
            }
        };
        world.Allreduce(out, 0, in, 0, 1, OBJECT, new Op(prepend, false));
        assertThat(in[0] + " " + out[0]).isEqualTo("012 " + me);
    }

    @Test
    void whatAFunctionThrowsReachesItsCaller() {
        User_function join = new Join();
        int[] tooLong = {Integer.MAX_VALUE};
        assertThatThrownBy(() -> join.Call(tooLong, 0, tooLong, 0, 1, INT)).isInstanceOf(NumberFormatException.class);
        assertThatThrownBy(() -> combined(tooLong, 1, INT, new Op(join, false))).isInstanceOf(RuntimeException.class);
        assertThat(combined(of(1), 1, INT, MPI.SUM)).isEqualTo(of(3));
    }

    @Test
    void anOperationOnTheWrongTypeIsRefused() {
        assertError("MPI.SUM does not apply to MPI.OBJECT", () -> combined(new Integer[] {1}, 1, OBJECT, MPI.SUM));
        assertError("MPI.LAND does not apply to MPI.INT", () -> combined(of(1), 1, INT, MPI.LAND));
        assertError("MPI.BOR does not apply to MPI.DOUBLE", () -> combined(new double[1], 1, MPI.DOUBLE, MPI.BOR));
        assertError("pairs such as MPI.INT2", () -> combined(of(1, 2), 2, INT, MPI.MAXLOC));
        assertError("too short", () -> world.Reduce_scatter(of(1), 0, of(1), 0, of(1), INT, MPI.SUM));
        assertError("negative", () -> world.Reduce_scatter(of(1), 0, of(1), 0, of(1, 1, -1), INT, MPI.SUM));
    }
}
