package io.github.panampi.tests;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Message;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiFile;
import io.github.panampi.mpi.MpiFile.Mode;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Pieces;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Buffers of more elements than an int counts. They share a class so that no two need their gigabytes at once. */
@OnRanks(value = 2, timeoutSeconds = 180)
@Tag("long")
class LargeCountsTest {
    private static final long COUNT = (1L << 31) + 17;
    private static final long[] MARKED = {0, (1 << 26) - 1, 1 << 26, (1L << 31) - 1, 1L << 31, COUNT - 1};
    private static final MemorySegment ZEROS = MemorySegment.ofArray(new byte[1 << 16]);

    @Test
    void messagesArrive(Comm world, Scope scope) {
        // The sender's pages stay untouched, and so take no memory.
        Buf<byte[]> data = scope.allocate(Type.BYTE, COUNT + 1);
        MemorySegment memory = data.segment();
        if (world.rank() == 0) {
            memory.set(JAVA_BYTE, COUNT - 1, (byte) 1);
            world.send(data.slice(0, COUNT), 1, 0);
            memory.set(JAVA_BYTE, COUNT - 1, (byte) 2);
            world.isend(data.slice(0, COUNT), 1, 0).await();
        } else {
            memory.set(JAVA_BYTE, COUNT, (byte) 9);
            assertThat(world.irecv(data, 0, 0).await().count(Type.BYTE)).isEqualTo(COUNT);
            assertThat(data.slice(COUNT - 2, 3).toArray()).containsExactly(0, 1, 9);
            Message message = world.mprobe(0, 0);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> message.recvArray(Type.BYTE))
                    .withMessageContaining("array cannot hold " + COUNT);
            assertThat(message.recv(data).bytes()).isEqualTo(COUNT);
            assertThat(data.slice(COUNT - 2, 3).toArray()).containsExactly(0, 2, 9);
        }
    }

    /** The one array is sent many times, and the receiver keeps only each copy's length and last byte. */
    @Test
    void aShuffleMovesMoreThanThatToOneRank(Comm world) {
        byte[] block = new byte[1 << 20];
        block[block.length - 1] = 7;
        Codec<Integer> padded = new Codec<>() {
            @Override
            public byte[] encode(Integer number) {
                ByteBuffer.wrap(block).putInt(number);
                return block;
            }

            @Override
            public Integer decode(byte[] bytes) {
                return bytes.length == block.length && bytes[bytes.length - 1] == 7
                        ? ByteBuffer.wrap(bytes).getInt()
                        : -1;
            }
        };
        List<Integer> numbers =
                IntStream.range(0, (int) (COUNT / block.length) + 1).boxed().toList();
        boolean sending = world.rank() == 0;
        assertThat(world.shuffle(sending ? numbers : List.of(), padded, _ -> 1))
                .isEqualTo(sending ? List.of() : numbers);
    }

    @Test
    void theyGoToAFileAndBack(Mpi mpi, Scope scope, @TempDir Path folder) {
        if (mpi.world().rank() > 0) {
            return;
        }
        Buf<byte[]> data = scope.allocate(Type.BYTE, COUNT + 1);
        Buf<byte[]> tail = data.slice(COUNT - 2, 3);
        tail.copyFrom(new byte[] {1, 2, 3});
        try (MpiFile file = MpiFile.open(mpi.self(), folder.resolve("f"), Mode.READ, Mode.WRITE, Mode.CREATE)) {
            file.writeAt(0, data.slice(0, COUNT));
            tail.copyFrom(new byte[] {9, 9, 9});
            assertThat(file.size()).isEqualTo(COUNT);
            assertThat(file.readAt(0, data).bytes()).isEqualTo(COUNT);
            assertThat(tail.toArray()).containsExactly(1, 2, 9);
        }
    }

    /** With a predefined operation, the first form would take several calls, and the second be refused. */
    @Test
    void aFunctionReducesThemWithoutLargeCounts(Mpi mpi, Comm world, Scope scope) {
        assumeFalse(mpi.supports(Feature.LARGE_COUNTS), "An int never limits this library");
        Buf<byte[]> data = scope.allocate(Type.BYTE, COUNT);
        for (int i = 0; i < MARKED.length; i++) {
            data.segment().set(JAVA_BYTE, MARKED[i], (byte) (i + 1 + world.rank()));
        }
        Op join = Op.ofMemory(LargeCountsTest::joinDigits);
        world.reduceInPlace(data, join, 0);
        if (world.rank() == 0) {
            assertThat(marks(data)).containsExactly(0x12, 0x23, 0x34, 0x45, 0x56, 0x67);
        }
        world.nonblocking().reduceInPlace(data, join, 0).await();
        if (world.rank() == 0) {
            assertThat(marks(data)).containsExactly(0x22, 0x33, 0x44, 0x55, 0x66, 0x77);
        }
    }

    /** Puts the left operand's last hexadecimal digit before the right one. Runs of zeros are passed over in bulk. */
    private static void joinDigits(MemorySegment left, MemorySegment right, int count) {
        if (MemorySegment.mismatch(left, 0, count, ZEROS, 0, count) >= 0) {
            for (int i = 0; i < count; i++) {
                right.set(JAVA_BYTE, i, (byte) (left.get(JAVA_BYTE, i) << 4 | right.get(JAVA_BYTE, i)));
            }
        }
    }

    @Test
    void theyAreBroadcastAndReducedOrClearlyRefused(Mpi mpi, Comm world, Scope scope) {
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
