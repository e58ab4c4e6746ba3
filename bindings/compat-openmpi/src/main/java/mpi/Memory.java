package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** The memory behind arrays and NIO buffers. */
final class Memory {
    /** The kind of lifetime that only the garbage collector ends, as against that of an arena. */
    private static final Class<?> COLLECTED =
            MemorySegment.ofBuffer(ByteBuffer.allocateDirect(0)).scope().getClass();

    /** What {@link #allocate} made, by address. A slice does not tell what it was cut from. */
    private static final ConcurrentNavigableMap<Long, Allocation> ALLOCATED = new ConcurrentSkipListMap<>();

    private static final ReferenceQueue<ByteBuffer> FREED = new ReferenceQueue<>();

    private static final class Allocation extends WeakReference<ByteBuffer> {
        final long address;

        Allocation(ByteBuffer buffer) {
            super(buffer, FREED);
            address = MemorySegment.ofBuffer(buffer).address();
        }
    }

    private Memory() {}

    static ByteBuffer allocate(int count, int elementSize) {
        if (count < 0 || count > Integer.MAX_VALUE / elementSize) {
            throw new IllegalArgumentException(
                    "A buffer cannot hold " + count + " elements of " + elementSize + " bytes");
        }
        while (FREED.poll() instanceof Allocation freed) {
            ALLOCATED.remove(freed.address, freed);
        }
        ByteBuffer buffer = ByteBuffer.allocateDirect(count * elementSize).order(ByteOrder.nativeOrder());
        Allocation allocation = new Allocation(buffer);
        ALLOCATED.put(allocation.address, allocation);
        return buffer;
    }

    /** Returns the type of a buffer's elements. */
    static Type<?> elements(Object buffer) throws MPIException {
        return switch (buffer) {
            case byte[] _, ByteBuffer _ -> Type.BYTE;
            case int[] _, IntBuffer _ -> Type.INT;
            case double[] _, DoubleBuffer _ -> Type.DOUBLE;
            case long[] _, LongBuffer _ -> Type.LONG;
            case float[] _, FloatBuffer _ -> Type.FLOAT;
            case short[] _, ShortBuffer _ -> Type.SHORT;
            case char[] _, CharBuffer _ -> Type.CHAR;
            case boolean[] _ -> Type.BOOLEAN;
            default ->
                throw Errors.misuse(
                        MPI.ERR_BUFFER,
                        "A " + buffer.getClass().getSimpleName()
                                + " is not a buffer: pass a flat array of primitives, or an NIO buffer");
        };
    }

    /** Returns all of a numeric array or an NIO buffer, whatever its position and limit. */
    static MemorySegment of(Object buffer) {
        return switch (buffer) {
            case Buffer nio -> MemorySegment.ofBuffer(whole(nio));
            case byte[] array -> MemorySegment.ofArray(array);
            case int[] array -> MemorySegment.ofArray(array);
            case double[] array -> MemorySegment.ofArray(array);
            case long[] array -> MemorySegment.ofArray(array);
            case float[] array -> MemorySegment.ofArray(array);
            case short[] array -> MemorySegment.ofArray(array);
            default -> MemorySegment.ofArray((char[]) buffer);
        };
    }

    private static Buffer whole(Buffer buffer) {
        return buffer.remaining() == buffer.capacity()
                ? buffer
                : buffer.duplicate().clear();
    }

    /** Returns a view of what cannot go as plain bytes: booleans, and numbers in the other byte order. */
    static @Nullable Buf<?> converted(Object buffer) {
        ByteOrder own = ByteOrder.nativeOrder();
        return switch (buffer) {
            case boolean[] array -> Buf.of(array);
            case IntBuffer nio when !nio.order().equals(own) -> Buf.of((IntBuffer) whole(nio));
            case DoubleBuffer nio when !nio.order().equals(own) -> Buf.of((DoubleBuffer) whole(nio));
            case LongBuffer nio when !nio.order().equals(own) -> Buf.of((LongBuffer) whole(nio));
            case FloatBuffer nio when !nio.order().equals(own) -> Buf.of((FloatBuffer) whole(nio));
            case ShortBuffer nio when !nio.order().equals(own) -> Buf.of((ShortBuffer) whole(nio));
            case CharBuffer nio when !nio.order().equals(own) -> Buf.of((CharBuffer) whole(nio));
            default -> null;
        };
    }

    /** Returns a view that operations in flight use in place, if nobody can free the memory under them. */
    static <A> Buf<A> view(MemorySegment memory, Type<A> type) {
        Buf<A> view = Buf.of(memory, type);
        boolean usable = memory.isNative() && memory.address() % type.layout().byteAlignment() == 0;
        return usable && COLLECTED.isInstance(memory.scope()) ? view.zeroCopy() : view;
    }

    /** Returns a slice together with what lies before it, which negative displacements reach. */
    static MemorySegment withStart(MemorySegment slice) {
        MemorySegment whole = slice.heapBase().map(Memory::of).orElse(null);
        if (slice.isNative()) {
            Map.Entry<Long, Allocation> below = ALLOCATED.floorEntry(slice.address());
            ByteBuffer buffer = below == null ? null : below.getValue().get();
            whole = buffer == null ? null : of(buffer);
        }
        long end = whole == null ? 0 : slice.address() - whole.address() + slice.byteSize();
        if (whole == null || end > whole.byteSize()) {
            return slice;
        }
        return slice.isReadOnly() ? whole.asSlice(0, end).asReadOnly() : whole.asSlice(0, end);
    }
}
