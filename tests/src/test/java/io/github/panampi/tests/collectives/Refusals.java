package io.github.panampi.tests.collectives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Pieces;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Every rank makes the same mistake, and none reaches the library. */
abstract class Refusals extends Chapter {
    record Flagged(double value, boolean valid) {}

    record Complex(double re, double im) {}

    private void assertRefused(Way way, String reason, String operation, Object... arguments) {
        assertThatIllegalArgumentException()
                .as(operation)
                .isThrownBy(() -> way.run(world, operation, arguments))
                .withMessageContaining(reason);
    }

    private Pieces<int[]> oneEach(Buf<int[]> buf) {
        return Pieces.of(buf, counts(ranks, _ -> 1));
    }

    private List<Buf<int[]>> split(Buf<int[]> buf) {
        return IntStream.range(0, ranks).mapToObj(oneEach(buf)::get).toList();
    }

    @AfterEach
    void theCommunicatorStillWorks() {
        assertThat(world.allReduce(1, Op.SUM)).isEqualTo(ranks);
    }

    @Way.Each
    void aRootMustBeARank(Way way) {
        Buf<int[]> one = room(way, 1);
        for (int root : new int[] {-1, ranks, Comm.ROOT, Comm.PROC_NULL}) {
            assertRefused(way, "is not a rank", "broadcast", one, root);
            assertRefused(way, "is not a rank", "gather", one, null, root);
            assertRefused(way, "is not a rank", "scatterInPlace", one, root);
            assertRefused(way, "is not a rank", "gatherV", one, null, root);
            assertRefused(way, "is not a rank", "scatterV", null, one, root);
            assertRefused(way, "is not a rank", "reduceInPlace", one, Op.SUM, root);
        }
    }

    @Way.Each
    void buffersMustFitEachOther(Way way) {
        Buf<int[]> two = room(way, 2);
        assertRefused(way, "must have " + 2 * ranks + " elements", "gather", two, room(way, 7), me);
        assertRefused(way, "must have " + 2 * ranks + " elements", "scatter", room(way, 7), two, me);
        assertRefused(way, "must have " + 2 * ranks + " elements", "allGather", two, room(way, 1));
        assertRefused(way, "must have " + 2 * ranks + " elements", "reduceScatter", room(way, 7), two, Op.SUM);
        assertRefused(way, "must have 2 elements", "scan", two, room(way, 1), Op.SUM);
        assertRefused(way, "must have 1 elements", "allGatherV", two, oneEach(room(way, ranks)));
        assertRefused(way, "must have 1 elements", "reduceScatterV", oneEach(room(way, ranks)), two, Op.SUM);
        assertRefused(way, "differ in type", "allReduce", two, Buf.of(new float[2]), Op.SUM);
        assertRefused(way, "root's buffer is null", "gather", two, null, me);
        assertRefused(way, "root's buffer is null", "scatterV", null, two, me);
        assertRefused(way, "one piece for each", "allToAllVInPlace", Pieces.of(two, new long[ranks + 1]));
        assertRefused(way, "one piece for each", "allToAllW", List.of(), split(room(way, ranks)));
        Pieces<int[]> shifted = Pieces.of(room(way, 9), counts(ranks, _ -> 1), counts(ranks, r -> r + 1));
        assertRefused(way, "must follow each other", "reduceScatterVInPlace", shifted, Op.SUM);
        if (ranks > 1) {
            assertRefused(way, "does not divide evenly", "allToAllInPlace", room(way, 7));
        }
    }

    @Way.Each
    void buffersMustNotOverlap(Way way) {
        Buf<int[]> all = room(way, ranks);
        Buf<int[]> one = all.slice(last, 1);
        assertRefused(way, "overlap", "allReduce", all, all, Op.SUM);
        assertRefused(way, "overlap", "gather", one, all, me);
        assertRefused(way, "overlap", "allGather", one, all);
        assertRefused(way, "overlap", "allToAll", all, all);
        assertRefused(way, "overlap", "scatterV", oneEach(all), one, me);
        assertRefused(way, "overlap", "allGatherV", one, oneEach(all));
        assertRefused(way, "overlap", "allToAllV", oneEach(all), oneEach(all));
        assertRefused(way, "overlap", "allToAllW", split(all), split(all));
        if (ranks > 1) {
            Pieces<int[]> stacked = Pieces.of(all, counts(ranks, _ -> 1), new long[ranks]);
            assertRefused(way, "pieces to receive overlap", "allGatherV", room(way, 1), stacked);
            assertRefused(way, "pieces to receive overlap", "allToAllWInPlace", Collections.nCopies(ranks, one));
        }
    }

    @Way.Each
    void aReadOnlyBufferIsSentButNeverFilled(Way way) {
        Buf<int[]> fixed = Buf.of(ints(way, array(ranks, _ -> 2)).segment().asReadOnly(), Type.INT);
        Buf<int[]> other = room(way, ranks);
        assertRefused(way, "read-only", "allToAll", other, fixed);
        assertRefused(way, "read-only", "allGatherVInPlace", oneEach(fixed));
        assertRefused(way, "read-only", "allToAllW", split(other), split(fixed));
        assertRefused(way, "read-only", "allReduce", other, fixed, Op.ofInts(Integer::sum));
        way.run(world, "allReduce", fixed, other, Op.SUM);
        assertThat(other.toArray()).containsOnly(2 * ranks);
    }

    @Way.Each
    void anOperationMustApplyToTheType(Way way) {
        assertRefused(way, "Op.XOR does not apply", "allReduceInPlace", Buf.of(new double[1]), Op.XOR);
        assertRefused(way, "Op.SUM does not apply", "allReduceInPlace", Buf.of(new boolean[1]), Op.SUM);
        assertRefused(way, "Op.MIN_LOC does not apply", "scanInPlace", Buf.of(new int[2]), Op.MIN_LOC);
        Buf<Flagged[]> flagged = Buf.of(new Flagged[] {new Flagged(1, true)});
        assertRefused(way, "Op.MAX_LOC does not apply", "scanInPlace", flagged, Op.MAX_LOC);
        assertRefused(way, "Op.SUM does not apply", "scanInPlace", flagged, Op.SUM);
        assertRefused(way, "Op.PROD does not apply", "scanInPlace", Buf.of(new Complex[] {new Complex(0, 1)}), Op.PROD);
        assertRefused(way, "Op.ofLongs does not apply", "scanInPlace", Buf.of(new int[1]), Op.ofLongs(Long::sum));
        assertRefused(way, "one-sided", "allReduceInPlace", Buf.of(new int[1]), Op.REPLACE);
    }

    @Test
    void piecesMustLieInTheirBuffer() {
        Buf<int[]> four = Buf.of(new int[4]);
        for (long[] piece : new long[][] {{5, 0}, {1, 4}, {-1, 0}, {1, -1}, {Long.MAX_VALUE, 1}, {1, Long.MAX_VALUE}}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Pieces.of(four, new long[] {piece[0]}, new long[] {piece[1]}))
                    .withMessageContaining("does not lie in the buffer int[4]");
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Pieces.of(four, 3, 2))
                .withMessageContaining("Piece 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Pieces.of(four, new long[2], new long[1]))
                .withMessageContaining("2 counts but 1 offsets");
    }

    @Test
    void neighboursNeedATopology() {
        assertThatIllegalStateException()
                .isThrownBy(() -> world.neighborAllGather(Buf.of(new int[1]), Buf.of(new int[2])))
                .withMessageContaining("topology");
    }

    @Test
    void aLibraryWithoutPersistentCollectivesIsNamed() {
        assumeFalse(mpi.supports(Feature.PERSISTENT_COLLECTIVES));
        assertThatExceptionOfType(UnsupportedOperationException.class)
                .isThrownBy(() -> world.persistent().barrier())
                .withMessageContaining(mpi.library().name());
    }
}
