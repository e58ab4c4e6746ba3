package io.github.panampi.tests.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPI;
import org.junit.jupiter.api.Test;

abstract class CollectiveCases extends OnThreeRanks {
    private interface Operation {
        void run(Object out, Object in, Datatype type);
    }

    private static final int[] NOTHING = new int[8];

    /** Runs on ints and on objects. Rank r sends from 10r, 10r + 1 and so on, and receives among zeros. */
    private void check(int[] expected, Operation operation) {
        int[] out = IntStream.range(10 * me, 10 * me + 8).toArray();
        int[] in = NOTHING.clone();
        operation.run(out, in, INT);
        assertThat(in).isEqualTo(Arrays.copyOf(expected, 8));
        Integer[] objects = boxed(NOTHING);
        operation.run(boxed(out), objects, OBJECT);
        assertThat(objects).isEqualTo(boxed(in));
    }

    private static Integer[] boxed(int[] values) {
        return Arrays.stream(values).boxed().toArray(Integer[]::new);
    }

    private int[] byRank(int[]... values) {
        return values[me];
    }

    @Test
    void aBroadcastFillsAsMuchAsTheRootSends() {
        check(
                me == 1 ? NOTHING : of(0, 11, 12),
                (out, in, type) -> world.Bcast(me == 1 ? out : in, 1, me == 1 ? 2 : 7, type, 1));
    }

    @Test
    void aGatherNeedsABufferOnTheRootOnly() {
        check(
                me == 2 ? of(0, 1, 2, 11, 12, 21, 22) : NOTHING,
                (out, in, type) -> world.Gather(out, 1, 2, type, me == 2 ? in : null, 1, 2, type, 2));
        check(
                me == 0 ? of(0, 21, 22, 0, 11) : NOTHING,
                (out, in, type) ->
                        world.Gatherv(out, 1, me, type, in, 1, me == 0 ? of(0, 1, 2) : null, of(7, 3, 0), type, 0));
    }

    @Test
    void aScatterGivesEachItsPiece() {
        check(
                of(0, 11 + 2 * me, 12 + 2 * me),
                (out, in, type) -> world.Scatter(me == 1 ? out : null, 1, 2, type, in, 1, 2, type, 1));
        // The receivers' count is larger than their pieces, as MPJ Express allows.
        check(
                byRank(of(0, 25), of(), of(0, 21, 22)),
                (out, in, type) -> world.Scatterv(out, 1, of(1, 0, 2), of(4, 0, 0), type, in, 1, 5, type, 2));
    }

    @Test
    void allGetEveryPiece() {
        check(of(0, 0, 1, 11, 21), (out, in, type) -> world.Allgather(out, 1, 1, type, in, 2, 1, type));
        check(
                of(0, 21, 22, 0, 11),
                (out, in, type) -> world.Allgatherv(out, 1, me, type, in, 1, of(0, 1, 2), of(0, 3, 0), type));
    }

    @Test
    void allExchangePieces() {
        check(of(0, 0, 1 + me, 11 + me, 21 + me), (out, in, type) -> world.Alltoall(out, 1, 1, type, in, 2, 1, type));
        check(
                byRank(of(), of(0, 21, 0, 11, 0, 1), of(0, 23, 24, 13, 14, 3, 4)),
                (out, in, type) -> world.Alltoallv(
                        out, 1, of(0, 1, 2), of(0, 0, 2), type, in, 1, of(me, me, me), of(4, 2, 0), type));
    }

    @Test
    void piecesOfADerivedTypeAreItsExtentApart() {
        Function<Datatype, Datatype> column =
                type -> Datatype.Struct(of(1, 1), of(0, 1), new Datatype[] {Datatype.Vector(2, 1, 4, type), MPI.UB});
        check(
                of(1, 11, 21, 0, 2, 12, 22),
                (out, in, type) -> world.Allgather(out, 1, 2, type, in, 0, 1, column.apply(type)));
        check(of(10 + me, 14 + me), (out, in, type) -> world.Scatter(out, 0, 1, column.apply(type), in, 0, 2, type, 1));
        check(
                of(21, 22, 11, 12, 1, 2),
                (out, in, type) -> world.Allgatherv(
                        out, 1, 2, type, in, 0, of(1, 1, 1), of(2, 1, 0), Datatype.Contiguous(2, type)));
    }

    @Test
    void oneArrayBothSendsAndReceives() {
        int[] data = of(me, me, me);
        world.Alltoall(data, 0, 1, INT, data, 0, 1, INT);
        assertThat(data).containsExactly(0, 1, 2);
        world.Allgather(data, 2 - me, 1, INT, data, 0, 1, INT);
        assertThat(data).containsExactly(2, 1, 0);
    }

    @Test
    void countsThatDoNotFitAreRefused() {
        int[] in = new int[3];
        assertError(
                "counts is too short: it has 2 entries for 3",
                () -> world.Allgatherv(in, 0, 1, INT, in, 0, of(1, 1), of(0, 1, 2), INT));
        assertError(
                "displacements is too short",
                () -> world.Alltoallv(in, 0, of(1, 1, 1), of(0), INT, in, 0, in, in, INT));
        assertError("past the end of an array of 3", () -> world.Allgather(in, 0, 2, INT, in, 0, 2, INT));
        assertError(
                "cannot be received as MPI.FLOAT", () -> world.Allgather(in, 0, 1, INT, new float[3], 0, 1, MPI.FLOAT));
        assertError("allows only 1", () -> world.Allgatherv(in, 0, 2, INT, in, 0, of(1, 1, 1), of(0, 1, 2), INT));
        assertError("7 is not a rank", () -> world.Bcast(in, 0, 1, INT, 7));
        if (me == 0) {
            world.Bcast(of(1, 2, 3), 0, 3, INT, 0);
        } else {
            assertError("has 3 elements", () -> world.Bcast(in, 0, 2, INT, 0));
        }
        assertThat(in).containsOnly(0);
    }
}
