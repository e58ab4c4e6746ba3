package io.github.panampi.tests.collectives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Pieces;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The last rank is one group, and the others are the other. */
abstract class BetweenGroups extends Chapter {
    private Comm inter;
    private boolean alone;
    private int remotes;

    @BeforeEach
    void connect() {
        assumeTrue(ranks > 1);
        alone = me == last;
        remotes = alone ? last : 1;
        inter = scope.own(scope.own(world.split(alone ? 1 : 0, me)).createInter(0, world, alone ? 0 : last, 5));
    }

    /** Returns the world's number for a remote rank. */
    private int remote(int rank) {
        return alone ? rank : last;
    }

    /** Names rank 0 of the world as the root. */
    private int firstAsRoot() {
        return alone ? 0 : me == 0 ? Comm.ROOT : Comm.PROC_NULL;
    }

    private int lastAsRoot() {
        return alone ? Comm.ROOT : 0;
    }

    @Way.Each
    void aRootServesOnlyTheOtherGroup(Way way) {
        Buf<int[]> data = ints(way, 100 + me);
        way.run(inter, "broadcast", data, firstAsRoot());
        assertThat(data.toArray()).containsExactly(alone ? 100 : 100 + me);

        Buf<int[]> piece = room(way, 2);
        way.run(inter, "scatter", me == 0 ? ints(way, 7, 8) : null, piece, firstAsRoot());
        assertThat(piece.toArray()).isEqualTo(alone ? new int[] {7, 8} : new int[] {UNTOUCHED, UNTOUCHED});

        Buf<int[]> pieces = room(way, 2L * last);
        way.run(inter, "gather", ints(way, message(me, 0, 2)), alone ? pieces : null, lastAsRoot());
        if (alone) {
            assertThat(pieces.toArray()).isEqualTo(joined(last, r -> message(r, 0, 2)));
        }
    }

    @Way.Each
    void theGroupsMaySendPiecesOfDifferentSizes(Way way) {
        int sends = alone ? 3 : 1;
        int gets = alone ? 1 : 3;
        Buf<int[]> received = room(way, (long) gets * remotes);
        way.run(inter, "allGather", ints(way, message(me, 0, sends)), received);
        assertThat(received.toArray()).isEqualTo(joined(remotes, r -> message(remote(r), 0, gets)));

        Buf<int[]> pieces = ints(way, joined(remotes, r -> message(me, remote(r), sends)));
        int[] expected = joined(remotes, r -> message(remote(r), me, gets));
        way.run(inter, "allToAll", pieces, received);
        assertThat(received.toArray()).isEqualTo(expected);

        Pieces<int[]> from = Pieces.of(pieces, counts(remotes, _ -> sends));
        Pieces<int[]> into = Pieces.of(room(way, expected.length), counts(remotes, _ -> gets));
        way.run(
                inter,
                "allToAllW",
                IntStream.range(0, remotes).mapToObj(from::get).toList(),
                IntStream.range(0, remotes).mapToObj(into::get).toList());
        assertThat(into.buffer().toArray()).isEqualTo(expected);
    }

    @Test
    void countsAreInferredAcrossTheGroups() {
        Buf<int[]> piece = Buf.of(message(me, 0, me + 1));
        int[] theirs = joined(remotes, r -> message(remote(r), 0, remote(r) + 1));
        Pieces<int[]> all = inter.allGatherV(piece);
        assertThat(all.buffer().toArray()).isEqualTo(theirs);
        assertThat(inter.allToAllV(all).get(0).toArray()).isEqualTo(piece.toArray());
        assertThat(inter.gatherV(piece, firstAsRoot()).buffer().toArray()).isEqualTo(me == 0 ? theirs : new int[0]);
        assertThat(inter.scatterV(alone ? all : null, Type.INT, lastAsRoot()))
                .isEqualTo(alone ? new int[0] : piece.toArray());
    }

    @Way.Each
    void eachGroupGetsTheCombinationOfTheOthersData(Way way) {
        int sum = IntStream.range(0, remotes).map(r -> remote(r) + 1).sum();
        for (Op op : List.of(Op.SUM, Op.ofInts(Integer::sum))) {
            Buf<int[]> data = ints(way, me + 1, 10 * (me + 1));
            Buf<int[]> result = room(way, 2);
            way.run(inter, "allReduce", data, result, op);
            assertThat(result.toArray()).containsExactly(sum, 10 * sum);

            result = room(way, 2);
            way.run(inter, "reduce", data, result, op, firstAsRoot());
            assertThat(result.toArray())
                    .isEqualTo(me == 0 ? new int[] {sum, 10 * sum} : new int[] {UNTOUCHED, UNTOUCHED});

            int each = 2 / inter.size();
            int[] expected =
                    Arrays.copyOfRange(new int[] {sum, 10 * sum}, each * inter.rank(), each * (inter.rank() + 1));
            result = room(way, each);
            way.run(inter, "reduceScatter", data, result, op);
            assertThat(result.toArray()).isEqualTo(expected);
            result = room(way, each);
            way.run(inter, "reduceScatterV", Pieces.of(data, counts(inter.size(), _ -> each)), result, op);
            assertThat(result.toArray()).isEqualTo(expected);
        }
        assertThat(inter.reduce(me + 1, Op.SUM, firstAsRoot()))
                .isEqualTo(me == 0 ? OptionalInt.of(sum) : OptionalInt.empty());
    }

    @Test
    void scansAndWorkInPlaceAreRefused() {
        Buf<int[]> data = Buf.of(new int[2]);
        assertThatIllegalStateException()
                .isThrownBy(() -> inter.scan(1, Op.SUM))
                .withMessageContaining("intercommunicator");
        assertThatIllegalStateException().isThrownBy(() -> inter.allReduceInPlace(data, Op.SUM));
        assertThatIllegalStateException().isThrownBy(() -> inter.allToAllInPlace(data));
        assertThatIllegalStateException().isThrownBy(() -> inter.gatherInPlace(data, lastAsRoot()));
    }
}
