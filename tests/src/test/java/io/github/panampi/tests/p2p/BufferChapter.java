package io.github.panampi.tests.p2p;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

abstract class BufferChapter extends OnARing {
    record Particle(byte kind, double mass) {}

    /** Passes the middle two of four elements, blocking and not, into the last two of another four. */
    private <A> void passesSlices(Buf<A> data, Supplier<Buf<A>> blank, A expected) {
        Buf<A> blocking = blank.get();
        assertEquals(2, pass(data.slice(1, 2), blocking.slice(2, 2)).count(data.type()));
        Buf<A> nonblocking = blank.get();
        Request receive = world.irecv(nonblocking.slice(2, 2), previous, 0);
        world.send(data.slice(1, 2), next, 0);
        receive.await();
        assertArrayEquals(new Object[] {expected, expected}, new Object[] {blocking.toArray(), nonblocking.toArray()});
    }

    @Test
    void arraysOfAllEightTypesArriveInSlices() {
        passesSlices(Buf.of(new boolean[] {true, false, true, true}), () -> Buf.of(new boolean[4]), new boolean[] {
            false, false, false, true
        });
        passesSlices(Buf.of(new byte[] {1, -128, 127, 4}), () -> Buf.of(new byte[4]), new byte[] {0, 0, -128, 127});
        passesSlices(Buf.of(new char[] {1, 0xFFFF, 'é', 4}), () -> Buf.of(new char[4]), new char[] {0, 0, 0xFFFF, 'é'});
        passesSlices(
                Buf.of(new short[] {1, -32768, 258, 4}), () -> Buf.of(new short[4]), new short[] {0, 0, -32768, 258});
        passesSlices(
                ints(1, Integer.MIN_VALUE, me, 4), () -> ints(0, 0, 0, 0), new int[] {0, 0, Integer.MIN_VALUE, previous
                });
        passesSlices(Buf.of(new long[] {1, Long.MIN_VALUE, 1L << 40, 4}), () -> Buf.of(new long[4]), new long[] {
            0, 0, Long.MIN_VALUE, 1L << 40
        });
        passesSlices(Buf.of(new float[] {1, Float.NaN, -0f, 4}), () -> Buf.of(new float[4]), new float[] {
            0, 0, Float.NaN, -0f
        });
        passesSlices(
                Buf.of(new double[] {1, Math.PI, -0d, 4}), () -> Buf.of(new double[4]), new double[] {0, 0, Math.PI, -0d
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"heap big", "heap little", "direct big", "direct little"})
    void nioBuffersOfEveryTypeCarryValuesWhateverTheirByteOrder(String kind) {
        Supplier<ByteBuffer> fresh =
                () -> (kind.startsWith("heap") ? ByteBuffer.allocate(16) : ByteBuffer.allocateDirect(16))
                        .order(kind.endsWith("big") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        throughAnArray(
                Buf.of(fresh.get().put(new byte[] {1, -2}).flip()),
                Buf.of(fresh.get().limit(2)),
                new byte[] {1, -2});
        throughAnArray(
                Buf.of(fresh.get().asCharBuffer().put("aé").flip()),
                Buf.of(fresh.get().asCharBuffer().limit(2)),
                new char[] {'a', 'é'});
        throughAnArray(
                Buf.of(fresh.get().asShortBuffer().put(new short[] {1, -2}).flip()),
                Buf.of(fresh.get().asShortBuffer().limit(2)),
                new short[] {1, -2});
        throughAnArray(
                Buf.of(fresh.get().asIntBuffer().put(1).put(-2).flip()),
                Buf.of(fresh.get().asIntBuffer().limit(2)),
                new int[] {1, -2});
        throughAnArray(
                Buf.of(fresh.get().asLongBuffer().put(1).put(-2).flip()),
                Buf.of(fresh.get().asLongBuffer()),
                new long[] {1, -2});
        throughAnArray(
                Buf.of(fresh.get().asFloatBuffer().put(1).put(-2).flip()),
                Buf.of(fresh.get().asFloatBuffer().limit(2)),
                new float[] {1, -2});
        throughAnArray(
                Buf.of(fresh.get().asDoubleBuffer().put(1).put(-2).flip()),
                Buf.of(fresh.get().asDoubleBuffer()),
                new double[] {1, -2});

        IntBuffer window = fresh.get().asIntBuffer().position(1).limit(3);
        pass(ints(0x01020304, 5), Buf.of(window));
        assertEquals(1, window.position());
        assertEquals(IntBuffer.wrap(new int[] {0, 0x01020304, 5, 0}), window.clear());
    }

    private <A> void throughAnArray(Buf<A> data, Buf<A> into, A expected) {
        Request sent = world.isend(data, next, 0);
        A array = world.recvArray(data.type(), previous, 0);
        sent.await();
        pass(data, into);
        assertArrayEquals(new Object[] {expected, expected}, new Object[] {array, into.toArray()});
    }

    @Test
    void segmentsOfEveryOriginArriveInSlices(Scope scope) {
        try (Arena confined = Arena.ofConfined();
                Arena shared = Arena.ofShared()) {
            List<Supplier<MemorySegment>> origins = List.of(
                    () -> scope.allocate(16, 4),
                    () -> scope.allocate(17, 4).asSlice(1),
                    () -> confined.allocate(16, 4),
                    () -> shared.allocate(16, 4),
                    () -> Arena.ofAuto().allocate(16, 4),
                    () -> MemorySegment.ofArray(new byte[16]));
            for (Supplier<MemorySegment> origin : origins) {
                MemorySegment data = origin.get().copyFrom(MemorySegment.ofArray(new int[] {1, 2, me, 4}));
                passesSlices(Buf.of(data.asReadOnly(), Type.INT), () -> Buf.of(origin.get(), Type.INT), new int[] {
                    0, 0, 2, previous
                });
            }
        }
    }

    @Test
    void aShortMessageLeavesTheRestOfTheBufferAlone(Scope scope) {
        Buf<int[]> direct = scope.allocate(Type.INT, 3);
        for (Buf<int[]> into : List.of(
                ints(0, 0, 0), direct, Buf.of(ByteBuffer.allocateDirect(12).asIntBuffer()))) {
            List<Supplier<Status>> receives = List.of(
                    () -> pass(ints(me), into),
                    () -> world.sendRecv(ints(me), next, 0, into, previous, 0),
                    () -> world.isendRecv(ints(me), next, 0, into, previous, 0).await());
            for (Supplier<Status> receive : receives) {
                into.copyFrom(new int[] {-1, -2, -3});
                assertEquals(1, receive.get().count(Type.INT));
                assertArrayEquals(new int[] {previous, -2, -3}, into.toArray());
            }
        }
    }

    @Test
    void recordsOfUnknownNumberArriveInANewArray() {
        Particle[] particles = {new Particle((byte) 1, 0.5), new Particle((byte) -2, 4)};
        Request sent = world.isend(Buf.of(particles), next, 0);
        assertArrayEquals(particles, world.recvArray(Buf.of(particles).type(), previous, 0));
        sent.await();
    }

    @Test
    void aColumnIsExchangedInPlaceAndItsGapsStay(Scope scope) {
        try (Datatype column = Datatype.of(Type.INT).vector(3, 1, 2)) {
            for (Buf<int[]> matrix : List.of(Buf.of(new int[6]), scope.allocate(Type.INT, 6))) {
                matrix.copyFrom(new int[] {me, -1, me + 10, -2, me + 20, -3});
                Status status = world.isendRecvInPlace(column.over(matrix, 1), next, 0, previous, 0)
                        .await();
                assertEquals(1, status.count(column));
                assertEquals(3, status.count(Type.INT));
                assertArrayEquals(new int[] {previous, -1, previous + 10, -2, previous + 20, -3}, matrix.toArray());
            }
        }
    }

    @Test
    void aBadSizeOrTypeIsRefused() {
        assertSays(
                IllegalArgumentException.class,
                "whole number",
                () -> pass(ints(1), ints(0)).count(Type.LONG));
        Buf<int[]> both = ints(1, 2, 3);
        assertSays(
                IllegalArgumentException.class,
                "overlap",
                () -> world.sendRecv(both.slice(0, 2), me, 0, both.slice(1, 2), me, 0));
    }

    @Test
    void memoryThatCannotBeUsedIsRefused() {
        Buf<int[]> readOnly = Buf.of(IntBuffer.allocate(1).asReadOnlyBuffer());
        assertSays(IllegalArgumentException.class, "read-only", () -> world.recv(readOnly, previous, 0));
        assertSays(IllegalArgumentException.class, "read-only", () -> world.irecv(readOnly, previous, 0));
        Buf<byte[]> closed;
        try (Arena arena = Arena.ofConfined()) {
            closed = Buf.bytes(arena.allocate(8));
        }
        assertThrows(IllegalStateException.class, () -> world.send(closed, next, 0));
        assertThrows(IllegalStateException.class, () -> world.irecv(closed, previous, 0));
        assertThrows(NullPointerException.class, () -> world.send(null, next, 0));
    }
}
