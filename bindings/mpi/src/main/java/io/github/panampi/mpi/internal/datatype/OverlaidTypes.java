package io.github.panampi.mpi.internal.datatype;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.mpi.internal.vendor.TruncationOverrun;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_commit;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_create_resized;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Datatypes of so many adjacent bytes and no extent, so that a second item lies on the first. Two items reach no byte but
 * the buffer's, yet are not one piece of memory to Open MPI. Only a message that is too long gets to the second.
 */
public final class OverlaidTypes {
    public static final int COUNT = 2;
    /** Stands in for an empty buffer, since no datatype of no bytes has this effect. */
    public static final MemorySegment SPARE_BYTE = Arena.global().allocate(1);

    /** Each short size has its own slot, and the longer sizes that come first get the rest. They stay for good. */
    private static final int SHORT_SLOTS = (int) TruncationOverrun.SHORT + 1;

    private static final int LONG_BITS = 10;
    private static final int TRIES = 4;
    private static final AtomicLongArray HANDLES = new AtomicLongArray(SHORT_SLOTS + (1 << LONG_BITS) + TRIES);
    /** Written before the slot's handle. */
    private static final long[] SIZES = new long[HANDLES.length()];

    private OverlaidTypes() {}

    /** Returns the type of a short size, or 0 if none has been made. That of an empty buffer never has. */
    public static long known(long bytes) {
        return HANDLES.get((int) bytes);
    }

    /** Returns the type for a buffer, valid for the length of the call. */
    public static long of(Call call, long bufferBytes) {
        long bytes = Math.max(1, bufferBytes);
        int first = bytes < SHORT_SLOTS
                ? (int) bytes
                : SHORT_SLOTS + (int) ((bytes * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - LONG_BITS));
        for (int slot = first; slot < first + TRIES; slot++) {
            long handle = HANDLES.get(slot);
            if (handle == 0) {
                handle = fill(call, slot, bytes);
            }
            if (SIZES[slot] == bytes) {
                return handle;
            }
        }
        long handle = make(call, bytes);
        call.carry(new Temporary(call, handle));
        return handle;
    }

    private static synchronized long fill(Call call, int slot, long bytes) {
        if (HANDLES.get(slot) == 0) {
            long handle = make(call, bytes);
            SIZES[slot] = bytes;
            HANDLES.set(slot, handle);
        }
        return HANDLES.get(slot);
    }

    private static long make(Call call, long bytes) {
        long cell = call.alloc(Handles.SIZE);
        check(LargeCounts.contiguous(call, bytes, MPI_BYTE, cell));
        long block = Handles.read(cell);
        check(PMPI_Type_create_resized.call(block, 0, 0, cell));
        NativeDatatype.free(call, block);
        check(PMPI_Type_commit.call(cell));
        return Handles.read(cell);
    }

    /** Frees a type at the end of its call. The library keeps it for a request that is still in flight. */
    private record Temporary(Call call, long handle) implements Frame.Rider {
        @Override
        public void copyIn() {}

        @Override
        public void copyBack(long bytes) {}

        @Override
        public void release() {
            NativeDatatype.free(call, handle);
        }
    }
}
