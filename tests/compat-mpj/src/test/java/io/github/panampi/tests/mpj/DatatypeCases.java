package io.github.panampi.tests.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPI;
import mpi.Status;
import org.junit.jupiter.api.Test;

@SuppressWarnings("removal")
abstract class DatatypeCases extends OnThreeRanks {
    /** Returns the indices that items take from an array. */
    private int[] taken(Datatype type, int offset, int count) {
        int[] in = new int[count * type.Size()];
        world.Sendrecv(IntStream.range(0, 40).toArray(), offset, count, type, me, 0, in, 0, in.length, INT, me, 0);
        return in;
    }

    private static int[] bounds(Datatype type) {
        return of(type.Lb(), type.Ub(), type.Extent(), type.Size());
    }

    @Test
    void eachConstructorTakesItsElements() {
        assertThat(taken(Datatype.Contiguous(3, INT), 1, 2)).containsExactly(1, 2, 3, 4, 5, 6);
        assertThat(taken(Datatype.Vector(2, 1, 3, MPI.INT2), 1, 2)).containsExactly(1, 2, 7, 8, 9, 10, 15, 16);
        assertThat(taken(Datatype.Hvector(2, 1, 3, MPI.INT2), 0, 1)).containsExactly(0, 1, 3, 4);
        assertThat(taken(Datatype.Vector(3, 1, -2, INT), 4, 2)).containsExactly(4, 2, 0, 9, 7, 5);
        assertThat(taken(Datatype.Indexed(of(1, 0, 2), of(4, 9, 1), MPI.INT2), 0, 1))
                .containsExactly(8, 9, 2, 3, 4, 5);
        assertThat(taken(Datatype.Hindexed(of(2), of(3), INT), 0, 2)).containsExactly(3, 4, 5, 6);
        assertThat(taken(Datatype.Contiguous(2, Datatype.Vector(2, 1, 2, INT)), 0, 1))
                .containsExactly(0, 2, 3, 5);
        assertThat(taken(Datatype.Struct(of(1, 1), of(5, 0), new Datatype[] {INT, MPI.INT2}), 0, 2))
                .containsExactly(5, 0, 1, 11, 6, 7);
    }

    @Test
    void markersSetTheBoundsAndStayInTypesMadeOfThem() {
        Datatype column = Datatype.Vector(2, 1, 10, INT);
        Datatype narrow = Datatype.Struct(of(1, 1, 1), of(1, 0, -1), new Datatype[] {MPI.UB, column, MPI.LB});
        narrow.Commit();
        assertThat(bounds(column)).containsExactly(0, 11, 11, 2);
        assertThat(bounds(narrow)).containsExactly(-1, 1, 2, 2);
        assertThat(taken(narrow, 0, 2)).containsExactly(0, 10, 2, 12);
        assertThat(bounds(Datatype.Struct(of(1, 1), of(0, 30), new Datatype[] {narrow, INT})))
                .containsExactly(-1, 1, 2, 3);
        assertThat(of(narrow.getType(), narrow.baseType, narrow.getByteSize(), OBJECT.baseType))
                .containsExactly(5, 5, 8, 12);
        narrow.free();
        narrow.finalize();
    }

    @Test
    void aShortMessageLeavesTheGapsAndTheRestAlone() {
        Datatype gapped = Datatype.Vector(2, 1, 2, INT);
        int[] in = of(-1, -1, -1, -1, -1, -1);
        Status status = pass(of(1, 2, 3), 3, INT, in, 2, gapped);
        assertThat(in).containsExactly(1, -1, 2, 3, -1, -1);
        assertThat(of(status.Get_count(gapped), status.Get_elements(gapped))).containsExactly(MPI.UNDEFINED, 3);
    }

    @Test
    void aDatatypeLiesOverObjects() {
        Datatype alternate = Datatype.Vector(2, 1, 2, OBJECT);
        String[] in = new String[3];
        assertThat(pass(new String[] {"a", "b", "c"}, 1, alternate, in, 1, alternate).count)
                .isOne();
        assertThat(in).containsExactly("a", null, "c");
    }

    @Test
    void aDatatypeOfNothingMovesNothing() {
        Datatype empty = Datatype.Struct(of(), of(), new Datatype[0]);
        int[] in = {7};
        Status status = pass(of(1), 100, empty, in, 100, empty);
        assertThat(of(in[0], status.Get_count(empty), status.Get_elements(empty)))
                .containsExactly(7, 100, MPI.UNDEFINED);
        assertThat(bounds(MPI.NULL)).containsOnly(0);
    }

    @Test
    void anImpossibleDatatypeIsRefused() {
        assertError(
                "mix MPI.INT and MPI.DOUBLE",
                () -> Datatype.Struct(of(1, 1), of(0, 1), new Datatype[] {INT, MPI.DOUBLE}));
        assertError("1 datatypes for 2", () -> Datatype.Struct(of(1, 1), of(0, 1), new Datatype[] {INT}));
        assertError("1 displacements for 2", () -> Datatype.Indexed(of(1, 1), of(0), INT));
        assertError("-1 items", () -> Datatype.Contiguous(-1, INT));
        assertError("-1 blocks", () -> Datatype.Vector(-1, 1, 1, INT));
        assertError("larger than any array", () -> Datatype.Contiguous(Integer.MAX_VALUE, MPI.INT2));
        assertError("larger than any array", () -> Datatype.Vector(3, 1, Integer.MAX_VALUE, INT));
        assertError("cannot hold", () -> world.Pack_size(Integer.MAX_VALUE, INT));
        assertError("past the start", () -> taken(Datatype.Vector(2, 1, -2, INT), 1, 1));
        assertError("past the end", () -> taken(Datatype.Vector(2, 1, 20, INT), 0, 2));
    }

    @Test
    void aDatatypeOfNoBlocksKeepsItsKindOfElement() {
        int[] all = new int[3];
        world.Allgatherv(of(7, 0, 8), 0, 1, Datatype.Vector(me, 1, 2, INT), all, 0, of(0, 1, 2), of(0, 0, 1), INT);
        assertThat(all).containsExactly(7, 7, 8);
        assertThat(Datatype.Indexed(of(), of(), INT).baseType).isEqualTo(INT.baseType);
    }
}
