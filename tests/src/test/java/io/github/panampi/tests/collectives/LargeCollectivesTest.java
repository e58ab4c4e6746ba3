package io.github.panampi.tests.collectives;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Pieces;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

@OnRanks(value = 2, timeoutSeconds = 180)
class LargeCollectivesTest {
    private static final long COUNT = (1L << 31) + 17;
    private static final long[] MARKED = {0, (1 << 26) - 1, 1 << 26, (1L << 31) - 1, 1L << 31, COUNT - 1};

    @Test
    void moreThanAnIntCountsIsBroadcastAndReducedOrClearlyRefused(Mpi mpi, Comm world, Scope scope) {
        Buf<byte[]> data = scope.allocate(Type.BYTE, COUNT);
        for (int i = 0; world.rank() == 1 && i < MARKED.length; i++) {
            data.segment().set(JAVA_BYTE, MARKED[i], (byte) (i + 1));
        }
        world.broadcast(data, 1);
        assertThat(marks(data)).containsExactly(1, 2, 3, 4, 5, 6);

        for (long index : MARKED) {
            data.segment().set(JAVA_BYTE, index, (byte) (data.segment().get(JAVA_BYTE, index) << (4 * world.rank())));
        }
        world.allReduceInPlace(data, Op.XOR);
        assertThat(marks(data)).containsExactly(0x11, 0x22, 0x33, 0x44, 0x55, 0x66);

        // Rank 0's piece lies past what an int displacement reaches.
        Pieces<byte[]> far = Pieces.of(data, new long[] {1, 1}, new long[] {COUNT - 1, 0});
        Buf<byte[]> piece = Buf.of(new byte[] {(byte) (7 + world.rank())});
        if (mpi.supports(Feature.LARGE_COUNTS)) {
            world.allGatherV(piece, far);
            assertThat(marks(data)).containsExactly(8, 0x22, 0x33, 0x44, 0x55, 7);
        } else {
            for (Runnable refused : List.<Runnable>of(
                    () -> world.allGatherV(piece, far),
                    () -> world.allToAllInPlace(data.slice(0, COUNT - 1)),
                    () -> world.nonblocking().allReduceInPlace(data, Op.XOR))) {
                assertThatExceptionOfType(UnsupportedOperationException.class)
                        .isThrownBy(refused::run)
                        .withMessageContainingAll(mpi.library().name(), "large counts");
            }
        }
    }

    private static int[] marks(Buf<byte[]> data) {
        return LongStream.of(MARKED)
                .mapToInt(index -> data.segment().get(JAVA_BYTE, index))
                .toArray();
    }
}
