package io.github.panampi.lifecycle.memory;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Values that lie side by side in a Java array as C would have them, and that are too many to copy. */
final class ArraySlice {
    /** Below this many bytes, copying is quicker than {@linkplain Pin pinning}. */
    static final long LEAST = 4 << 10;

    /** Whether operations that outlive their call may use the array in place too. */
    final boolean zeroCopy;

    private final Object array;
    private final long offset;
    private final long bytes;
    private final long alignment;

    /** Where the values were last, which is nearly always where they are. Threads may race for it. */
    private MemorySegment last = MemorySegment.NULL;

    private ArraySlice(Object array, long offset, long bytes, long alignment, boolean zeroCopy) {
        this.array = array;
        this.offset = offset;
        this.bytes = bytes;
        this.alignment = alignment;
        this.zeroCopy = zeroCopy;
    }

    /** Returns some bytes of an array, or null if they are better copied. */
    static @Nullable ArraySlice of(@Nullable Object array, long offset, long bytes, long alignment, boolean zeroCopy) {
        return array == null || bytes < LEAST ? null : new ArraySlice(array, offset, bytes, alignment, zeroCopy);
    }

    /** Returns a part of this slice, as {@link #of} does. */
    @Nullable
    ArraySlice part(long from, long length, long partAlignment) {
        return of(array, offset + from, length, Math.max(alignment, partAlignment), zeroCopy);
    }

    /** Pins the array, or returns null if the values must be copied after all. */
    @Nullable
    Pin pin() {
        Pin pin = Pin.take(array, offset + bytes);
        if (pin != null && ((pin.address() + offset) & (alignment - 1)) != 0) {
            pin.release();
            return null;
        }
        return pin;
    }

    /** Returns the values as native memory, which is good while they are pinned. */
    MemorySegment memory(Pin pin) {
        MemorySegment memory = last;
        if (memory.address() != pin.address() + offset) {
            memory = Mem.ALL.asSlice(pin.address() + offset, bytes);
            last = memory;
        }
        return memory;
    }
}
