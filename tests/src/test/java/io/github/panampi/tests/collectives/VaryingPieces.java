package io.github.panampi.tests.collectives;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Pieces;
import io.github.panampi.mpi.Request;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

abstract class VaryingPieces extends Chapter {
    /** Rank 1's piece is empty. */
    private static int[] pieceOf(int rank) {
        return message(rank, 0, (rank + 2) % 3);
    }

    /** Such pieces are not copied in before the call, but filled with a blank. */
    @Test
    void whatNobodySendsOfALongPieceOfDoublesStaysAsItWas() {
        Comm own = scope.own(world.dup());
        List<Buf<double[]>> sent = new ArrayList<>();
        List<Buf<double[]>> received = new ArrayList<>();
        for (int rank = 0; rank < ranks; rank++) {
            sent.add(Buf.of(
                    DoubleStream.generate(() -> 7).limit(rank == me ? 300 : 200).toArray()));
            received.add(Buf.of(DoubleStream.generate(() -> -1).limit(300).toArray()));
        }
        own.allToAllW(sent, received);
        for (int rank = 0; rank < ranks; rank++) {
            assertThat(received.get(rank).slice(0, 200).toArray()).containsOnly(7);
            assertThat(received.get(rank).slice(200, 100).toArray()).containsOnly(rank == me ? 7 : -1);
        }
    }

    @Way.Each
    void piecesToSendAndToReceiveMayAlternateInOneBuffer(Way way) {
        Buf<int[]> both = ints(way, joined(ranks, r -> new int[] {message(me, r, 1)[0], UNTOUCHED}));
        long[] ones = counts(ranks, _ -> 1);
        way.run(
                world,
                "allToAllV",
                Pieces.of(both, ones, counts(ranks, r -> 2L * r)),
                Pieces.of(both, ones, counts(ranks, r -> 2L * r + 1)));
        assertThat(both.toArray()).isEqualTo(joined(ranks, r ->
                new int[] {message(me, r, 1)[0], message(r, me, 1)[0]}));
    }

    @Test
    void whatTheProgramWritesIntoAGapMeanwhileIsKept() {
        int[] array = new int[2 * ranks];
        Pieces<int[]> even = Pieces.of(Buf.of(array), counts(ranks, _ -> 1), counts(ranks, r -> 2L * r));
        array[2 * me] = me + 1;
        Request request = world.nonblocking().allGatherVInPlace(even);
        IntStream.range(0, ranks).forEach(r -> array[2 * r + 1] = 77);
        request.await();
        assertThat(array).isEqualTo(joined(ranks, r -> new int[] {r + 1, 77}));
    }

    @Test
    void overlappingPiecesMayBeSent() {
        int[] piece = new int[2];
        world.scatterV(
                Pieces.of(Buf.of(new int[] {1, 2, 3, 4}), counts(ranks, _ -> 2), counts(ranks, r -> r)),
                Buf.of(piece),
                0);
        assertThat(piece).containsExactly(me + 1, me + 2);
    }

    @Test
    void aReceiverThatGivesNoCountsGetsThePieces() {
        Buf<int[]> sent = Buf.of(joined(ranks, r -> message(me, r, me + r)));
        Pieces<int[]> received = world.allToAllV(Pieces.of(sent, counts(ranks, r -> me + r)));
        assertThat(received.counts()).isEqualTo(counts(ranks, r -> me + r));
        for (int r = 0; r < ranks; r++) {
            assertThat(received.get(r).toArray()).isEqualTo(message(r, me, me + r));
        }

        Pieces<int[]> all = world.allGatherV(Buf.of(pieceOf(me)));
        assertThat(all.buffer().toArray()).isEqualTo(joined(ranks, VaryingPieces::pieceOf));
        assertThat(all.offsets()).isEqualTo(Arrays.copyOf(new long[] {0, 2, 2}, ranks));

        Pieces<int[]> atRoot = world.gatherV(Buf.of(pieceOf(me)), last);
        assertThat(atRoot.counts()).isEqualTo(me == last ? all.counts() : new long[0]);
        assertThat(world.scatterV(me == last ? atRoot : null, Type.INT, last)).isEqualTo(pieceOf(me));
    }

    @Way.Each
    void allToAllWExchangesSeparateBuffersOfDifferentTypes(Way way) {
        List<Buf<?>> pieces = new ArrayList<>();
        List<Buf<?>> received = new ArrayList<>();
        for (int r = 0; r < ranks; r++) {
            pieces.add(way.hold(scope, mixed(me, r, me * 10 + r)));
            received.add(way.hold(scope, mixed(r, me, UNTOUCHED)));
        }
        way.run(world, "allToAllW", pieces, received);
        way.run(world, "allToAllWInPlace", pieces);
        for (int r = 0; r < ranks; r++) {
            Object expected = mixed(r, me, r * 10 + me).toArray();
            assertThat((Object) received.get(r).toArray()).isEqualTo(expected);
            assertThat((Object) pieces.get(r).toArray()).isEqualTo(expected);
        }
    }

    private static Buf<?> mixed(int from, int to, int value) {
        return switch (from + to) {
            case 0 -> Buf.of(new int[] {value});
            case 1 -> Buf.of(new double[] {value, value / 2.0});
            case 2 -> Buf.of(new byte[] {(byte) value, 0, (byte) -value});
            case 3 -> Buf.of(new long[0]);
            default -> Buf.of(new short[] {(short) value});
        };
    }

    @Test
    void piecesWithGapsUseMemoryThatTheProgramVouchesFor() {
        Datatype ends = scope.own(Datatype.of(Type.INT).vector(2, 1, 2));
        Buf<int[]> memory = Buf.of(Arena.ofAuto().allocate(Type.INT.layout(), 6L * ranks), Type.INT)
                .zeroCopy();
        Pieces<int[]> even =
                Pieces.of(ends.over(memory, 2L * ranks), counts(ranks, _ -> 1), counts(ranks, r -> 2L * r));
        world.nonblocking()
                .allGatherV(Buf.of(new int[] {me + 1, -me - 1}), even)
                .await();
        assertThat(memory.toArray()).isEqualTo(joined(ranks, r -> new int[] {r + 1, 0, -r - 1, 0, 0, 0}));
    }

    @Test
    void aPersistentOperationOutlivesItsDatatype() {
        assumePersistence();
        Buf<int[]> mine = scope.allocate(Type.INT, 3);
        Buf<int[]> all = scope.allocate(Type.INT, 3L * ranks);
        PersistentRequest request;
        try (Datatype ends = Datatype.of(Type.INT).vector(2, 1, 2)) {
            request = scope.own(world.persistent()
                    .allGatherV(ends.over(mine, 1), Pieces.of(ends.over(all, ranks), counts(ranks, _ -> 1))));
        }
        // This takes the library's memory, if the first has given it up.
        scope.own(Datatype.of(Type.BYTE).vector(1, 1, 7));
        mine.copyFrom(new int[] {me + 1, 9, -me - 1});
        request.start();
        request.await();
        assertThat(all.toArray()).isEqualTo(joined(ranks, r -> new int[] {r + 1, 0, -r - 1}));
    }

    @Way.Each
    void ranksMayShareColumnsOfDifferentLengths(Way way) {
        long[] counts = counts(ranks, r -> r == 0 ? 1000 : 1);
        Buf<int[]> matrix = ints(way, array(2 * (int) counts[me], i -> i % 2 == 0 ? me : UNTOUCHED));
        Buf<int[]> all = room(way, 1000 + last);
        try (Datatype column = Datatype.of(Type.INT).vector(counts[me], 1, 2)) {
            way.run(world, "allGatherV", column.over(matrix, 1), Pieces.of(all, counts));
        }
        assertThat(all.toArray()).isEqualTo(array(1000 + last, i -> Math.max(0, i - 999)));
    }
}
