package io.github.panampi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.util.List;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.Test;

abstract class DatatypeCases extends OnTwoRanks {
    private static final int[] DIGITS = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};

    /** Checks which of the digits some items pick, from an array and from a direct buffer, starting at the digit 4. */
    private void assertPicks(Datatype type, int count, int... expected) throws MPIException {
        type.commit();
        for (IntBuffer from : List.of(MPI.slice(DIGITS, 4), MPI.slice(direct(DIGITS), 4))) {
            int[] in = new int[expected.length];
            world.sendRecv(from, count, type, peer, 0, in, in.length, INT, peer, 0);
            assertThat(in).isEqualTo(expected);
        }
        type.free();
        assertThat(type.isNull()).isTrue();
    }

    @Test
    void derivedDatatypesPickTheirElements() throws MPIException {
        assertPicks(Datatype.createContiguous(2, INT), 2, 4, 5, 6, 7);
        assertPicks(Datatype.createVector(2, 2, 3, INT), 1, 4, 5, 7, 8);
        assertPicks(Datatype.createHVector(2, 1, 8, INT), 1, 4, 6);
        assertPicks(Datatype.createIndexed(of(1, 2), of(4, 0), INT), 1, 8, 4, 5);
        assertPicks(Datatype.createHIndexed(of(1, 1), of(4, 12), INT).dup(), 1, 5, 7);
        assertPicks(
                Datatype.createStruct(of(1, 2), of(0, 12), new Datatype[] {INT, INT})
                        .clone(),
                1,
                4,
                7,
                8);
        assertPicks(Datatype.createResized(INT, 0, 8), 3, 4, 6, 8);
    }

    @Test
    void negativeStridesReachBeforeASlice() throws MPIException {
        assertPicks(Datatype.createVector(3, 1, -2, INT), 1, 4, 2, 0);
        Datatype tooFar = Datatype.createVector(2, 1, -5, INT);
        assertError(MPI.ERR_COUNT, "the start", () -> world.send(MPI.slice(direct(DIGITS), 4), 1, tooFar, peer, 0));
    }

    @Test
    void columnsAreScatteredAndGatheredInPlace() throws MPIException {
        Datatype column = Datatype.createResized(Datatype.createVector(2, 1, 2, INT), 0, 4);
        check(
                of(0, 0),
                byRank(of(1, 3), of(2, 4)),
                (out, in) -> world.scatter(out, 1, column, in, 2, INT, 0),
                (out, in) -> world.iScatter(out, 1, column, in, 2, INT, 0));
        check(
                new int[4],
                of(1, 10, 2, 20),
                (out, in) -> world.allGather(out, 2, INT, in, 1, column),
                (out, in) -> world.iAllGather(out, 2, INT, in, 1, column));
    }

    @Test
    void boundsCountElements() throws MPIException {
        Datatype type = Datatype.createResized(Datatype.createIndexed(of(1, 2), of(2, 5), MPI.DOUBLE), 8, 80);
        assertThat(of(type.getSize(), type.getLb(), type.getExtent(), type.getTrueLb(), type.getTrueExtent()))
                .containsExactly(3, 1, 10, 2, 5);
        assertThat(of(MPI.DOUBLE_INT.getSize(), MPI.DOUBLE_INT.getExtent(), MPI.FLOAT_COMPLEX.getExtent()))
                .containsExactly(12, 16, 2);
    }

    @Test
    void aDatatypeKeepsANameAndAttributes() throws MPIException {
        Datatype type = Datatype.createContiguous(2, INT);
        type.setName("pair");
        int key = Datatype.createKeyval();
        type.setAttr(key, "kept");
        assertThat(type.getName()).isEqualTo("pair");
        assertThat(type.dup().getAttr(key)).isEqualTo("kept");
        type.deleteAttr(key);
        assertThat(type.getAttr(key)).isNull();
        Datatype.freeKeyval(key);
        assertError(MPI.ERR_KEYVAL, "freed", () -> type.getAttr(key));
        type.free();
        assertError(MPI.ERR_TYPE, "freed", () -> world.send(DIGITS, 1, type, peer, 0));
        assertError(MPI.ERR_TYPE, "predefined", INT::free);
    }
}
