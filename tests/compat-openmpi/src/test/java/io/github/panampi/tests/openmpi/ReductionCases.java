package io.github.panampi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.Stream;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.UserFunction;
import org.junit.jupiter.api.Test;

abstract class ReductionCases extends OnTwoRanks {
    private static final Op SUM = MPI.SUM;

    @Test
    void reductionsSum() throws MPIException {
        check(
                of(0, 0),
                byRank(of(0, 0), of(11, 22)),
                (out, in) -> world.reduce(out, me == 1 ? in : null, 2, INT, SUM, 1),
                (out, in) -> world.iReduce(out, in, 2, INT, SUM, 1));
        check(
                mine(),
                byRank(of(11, 22, 3, 4), mine()),
                (_, in) -> world.reduce(in, 2, INT, SUM, 0),
                (_, in) -> world.iReduce(in, 2, INT, SUM, 0));
        check(
                of(0, 0),
                of(11, 22),
                (out, in) -> world.allReduce(out, in, 2, INT, SUM),
                (out, in) -> world.iAllReduce(out, in, 2, INT, SUM));
        check(
                mine(),
                of(11, 22, 33, 44),
                (_, in) -> world.allReduce(in, 4, INT, SUM),
                (_, in) -> world.iAllReduce(in, 4, INT, SUM));
        int[] both = mine();
        world.allReduce(both, both, 4, INT, SUM);
        Comm.reduceLocal(of(1, 1), both, 2, INT, SUM);
        assertThat(both).containsExactly(12, 23, 33, 44);
    }

    @Test
    void reduceScattersShareTheSum() throws MPIException {
        check(
                of(0, 0, 0),
                byRank(of(11, 0, 0), of(22, 33, 44)),
                (out, in) -> world.reduceScatter(out, in, of(1, 3), INT, SUM),
                (out, in) -> world.iReduceScatter(out, in, of(1, 3), INT, SUM));
        check(
                of(0, 0),
                byRank(of(11, 22), of(33, 44)),
                (out, in) -> world.reduceScatterBlock(out, in, 2, INT, SUM),
                (out, in) -> world.iReduceScatterBlock(out, in, 2, INT, SUM));
        // In place, only the start of the buffer is defined afterwards.
        List<IntBuffer> buffers = Stream.generate(() -> direct(mine())).limit(4).toList();
        world.reduceScatter(buffers.get(0), of(2, 2), INT, SUM);
        world.iReduceScatter(buffers.get(1), of(2, 2), INT, SUM).waitFor();
        world.reduceScatterBlock(buffers.get(2), 2, INT, SUM);
        world.iReduceScatterBlock(buffers.get(3), 2, INT, SUM).waitFor();
        assertThat(buffers).allSatisfy(buffer -> assertThat(values(buffer)).startsWith(byRank(of(11, 22), of(33, 44))));
    }

    @Test
    void scansSumTheRanksBefore() throws MPIException {
        int[] upToMe = byRank(of(1, 2, 3, 4), of(11, 22, 33, 44));
        check(
                new int[4],
                upToMe,
                (out, in) -> world.scan(out, in, 4, INT, SUM),
                (out, in) -> world.iScan(out, in, 4, INT, SUM));
        check(mine(), upToMe, (_, in) -> world.scan(in, 4, INT, SUM), (_, in) -> world.iScan(in, 4, INT, SUM));
        check(
                mine(),
                of(1, 2, 3, 4),
                (out, in) -> world.exScan(out, in, 4, INT, SUM),
                (out, in) -> world.iExScan(out, in, 4, INT, SUM));
        check(
                mine(),
                of(1, 2, 3, 4),
                (_, in) -> world.exScan(in, 4, INT, SUM),
                (_, in) -> world.iExScan(in, 4, INT, SUM));
    }

    @Test
    void eachPredefinedOperationMeansWhatItDoesInC() throws MPIException {
        Op[] ops = {MPI.MAX, MPI.MIN, MPI.PROD, MPI.BAND, MPI.BOR, MPI.BXOR, MPI.LAND, MPI.LOR, MPI.LXOR};
        int[] results = new int[ops.length];
        for (int i = 0; i < ops.length; i++) {
            world.allReduce(byRank(of(6), of(12)), MPI.slice(results, i), 1, INT, ops[i]);
        }
        assertThat(results).containsExactly(12, 6, 72, 4, 14, 10, 1, 1, 0);
        boolean[] flags = {me == 0, true};
        world.allReduce(flags, 2, MPI.BOOLEAN, MPI.LXOR);
        assertThat(flags).containsExactly(true, false);
        byte[] signed = {(byte) (me == 0 ? -1 : 1)};
        world.allReduce(signed, 1, MPI.BYTE, MPI.MAX);
        assertThat(signed).containsExactly(1);
    }

    @Test
    void complexNumbersAddAndMultiply() throws MPIException {
        double[] product = {1 + me, 2};
        float[] sum = {1 + me, 2};
        world.allReduce(product, 1, MPI.DOUBLE_COMPLEX, MPI.PROD);
        world.allReduce(sum, 1, MPI.FLOAT_COMPLEX, SUM);
        assertThat(product).containsExactly(-2, 6);
        assertThat(sum).containsExactly(3, 4);
    }

    @Test
    void aFunctionOnArraysGetsItsOperandsInRankOrderAndWithTheirGaps() throws MPIException {
        Op digits = new Op(
                new UserFunction() {
                    @Override
                    public void call(Object in, Object inOut, int count, Datatype type) throws MPIException {
                        for (int i = 0; i < count * type.getExtent(); i++) {
                            ((int[]) inOut)[i] += 100 * ((int[]) in)[i];
                        }
                    }
                },
                false);
        int[] result = {-1, -1, -1, -1};
        world.allReduce(mine(), result, 1, Datatype.createVector(2, 1, 2, INT), digits);
        assertThat(result).containsExactly(110, -1, 330, -1);
        assertThat(digits.isCommutative()).isFalse();
        digits.free();
        assertThat(digits.isNull()).isTrue();
        assertError(MPI.ERR_OP, "freed", () -> world.allReduce(result, 1, INT, digits));
        assertError(MPI.ERR_OP, "predefined", SUM::free);
    }

    @Test
    void whatAFunctionThrowsReachesTheCaller() {
        MPIException thrown = new MPIException("no");
        UserFunction failing = new UserFunction() {
            @Override
            public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype type) throws MPIException {
                throw thrown;
            }
        };
        assertThatThrownBy(() -> Comm.reduceLocal(of(1), of(2), 1, INT, new Op(failing, true)))
                .isSameAs(thrown);
        assertThatThrownBy(() -> failing.call(of(1), of(2), 1, INT)).hasMessageContaining("must override");
        assertThatThrownBy(() -> failing.call(MPI.newByteBuffer(4), MPI.newByteBuffer(4), 1, INT))
                .isSameAs(thrown);
    }
}
