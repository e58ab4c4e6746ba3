package io.github.panampi.tests.collectives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

abstract class EqualPieces extends Chapter {
    record Particle(byte kind, double mass) {}

    @Way.Each
    void aBroadcastAfterABarrierGivesEveryRankTheRootsData(Way way) {
        Buf<int[]> data = ints(way, message(me, 0, 3));
        way.run(world, "barrier");
        way.run(world, "broadcast", data, last);
        assertThat(data.toArray()).isEqualTo(message(last, 0, 3));
    }

    @Test
    void aBarrierIsNotPassedBeforeAllHaveReachedIt() {
        assumeTrue(ranks > 1);
        if (me == last) {
            world.recv(Buf.of(new int[0]), 0, 1);
        }
        Request barrier = world.nonblocking().barrier();
        if (me == 0) {
            assertThat(barrier.test()).isFalse();
            world.send(Buf.of(new int[0]), last, 1);
        }
        barrier.await();
    }

    @Way.Each
    void gatherPutsThePiecesInRankOrder(Way way) {
        int[] all = joined(ranks, r -> message(r, 0, 2));
        Buf<int[]> piece = ints(way, message(me, 0, 2));
        Buf<int[]> pieces = room(way, 2L * ranks);
        way.run(world, "gather", piece, me == last ? pieces : null, last);
        Buf<int[]> inPlace = aroundOwnPiece(way);
        way.run(world, "gatherInPlace", me == last ? inPlace : piece, last);
        if (me == last) {
            assertThat(pieces.toArray()).isEqualTo(all);
            assertThat(inPlace.toArray()).isEqualTo(all);
        }
    }

    @Way.Each
    void allGatherGivesThePiecesToAll(Way way) {
        Buf<int[]> pieces = room(way, 2L * ranks);
        way.run(world, "allGather", ints(way, message(me, 0, 2)), pieces);
        Buf<int[]> inPlace = aroundOwnPiece(way);
        way.run(world, "allGatherInPlace", inPlace);
        assertThat(pieces.toArray()).isEqualTo(inPlace.toArray()).isEqualTo(joined(ranks, r -> message(r, 0, 2)));
    }

    private Buf<int[]> aroundOwnPiece(Way way) {
        Buf<int[]> pieces = room(way, 2L * ranks);
        pieces.slice(2L * me, 2).copyFrom(message(me, 0, 2));
        return pieces;
    }

    @Way.Each
    void scatterGivesEachRankItsPiece(Way way) {
        int[] all = joined(ranks, r -> message(last, r, 2));
        Buf<int[]> piece = room(way, 2);
        way.run(world, "scatter", me == last ? ints(way, all) : null, piece, last);
        assertThat(piece.toArray()).isEqualTo(message(last, me, 2));

        Buf<int[]> inPlace = me == last ? ints(way, all) : room(way, 2);
        way.run(world, "scatterInPlace", inPlace, last);
        assertThat(inPlace.toArray()).isEqualTo(me == last ? all : message(last, me, 2));
    }

    @Way.Each
    void allToAllTransposes(Way way) {
        Buf<int[]> pieces = ints(way, joined(ranks, r -> message(me, r, 2)));
        Buf<int[]> received = room(way, 2L * ranks);
        way.run(world, "allToAll", pieces, received);
        way.run(world, "allToAllInPlace", pieces);
        assertThat(received.toArray()).isEqualTo(pieces.toArray()).isEqualTo(joined(ranks, r -> message(r, me, 2)));
    }

    @Way.Each
    void theTwoSidesMayHaveDifferentDatatypes(Way way) {
        Datatype column = scope.own(
                scope.own(Datatype.of(Type.INT).vector(2, 1, ranks + 1)).resized(0, Integer.BYTES));
        Buf<int[]> matrix = room(way, 2L * (ranks + 1));
        way.run(world, "allGather", ints(way, message(me, 0, 2)), column.over(matrix, ranks));
        assertThat(matrix.toArray())
                .isEqualTo(joined(2, row -> array(ranks + 1, r -> r == ranks ? UNTOUCHED : message(r, 0, 2)[row])));

        Buf<int[]> piece = room(way, 2);
        way.run(world, "scatter", column.over(matrix, ranks), piece, 0);
        assertThat(piece.toArray()).isEqualTo(message(me, 0, 2));
    }

    @Test
    void recordsAreGathered() {
        Particle[] all = new Particle[ranks];
        world.allGather(Buf.of(new Particle[] {new Particle((byte) me, me / 2.0)}), Buf.of(all));
        assertThat(all)
                .containsExactlyElementsOf(IntStream.range(0, ranks)
                        .mapToObj(r -> new Particle((byte) r, r / 2.0))
                        .toList());
    }

    @Test
    void singleValuesNeedNoBuffers() {
        assertThat(world.broadcast(-7 - me, last)).isEqualTo(-7 - last);
        assertThat(world.broadcast((1L << 40) + me, last)).isEqualTo((1L << 40) + last);
        assertThat(world.broadcast(0.5 + me, last)).isEqualTo(0.5 + last);

        int[] ints = array(ranks, r -> r);
        long[] longs = counts(ranks, r -> r);
        double[] doubles = IntStream.of(ints).asDoubleStream().toArray();
        assertThat(world.allGather(me)).isEqualTo(ints);
        assertThat(world.allGather((long) me)).isEqualTo(longs);
        assertThat(world.allGather((double) me)).isEqualTo(doubles);
        assertThat(world.gather(me, last)).isEqualTo(me == last ? ints : new int[0]);
        assertThat(world.gather((long) me, last)).isEqualTo(me == last ? longs : new long[0]);
        assertThat(world.gather((double) me, last)).isEqualTo(me == last ? doubles : new double[0]);
        assertThat(world.scatter(me == last ? ints : null, last)).isEqualTo(me);
        assertThat(world.scatter(me == last ? longs : null, last)).isEqualTo(me);
        assertThat(world.scatter(me == last ? doubles : null, last)).isEqualTo(me);
    }

    @Test
    void aPersistentOperationReadsItsArrayAtEachStart() {
        assumePersistence();
        int[] piece = new int[1];
        int[] pieces = new int[ranks];
        PersistentRequest request =
                scope.own(world.persistent(Map.of("unknown_hint", "ignored")).allGather(Buf.of(piece), Buf.of(pieces)));
        for (int round = 1; round <= 3; round++) {
            int base = 10 * round;
            piece[0] = base + me;
            request.start();
            request.await();
            assertThat(pieces).isEqualTo(array(ranks, r -> base + r));
        }
    }
}
