package io.github.panampi.mpi.internal.op;

import java.lang.foreign.MemorySegment;

/** Takes a blocking reduction on more elements than an int can count through the library in several calls. */
public final class ReductionChunks {
    /** Far below the limit, since a library takes scratch memory in proportion. */
    private static final long ELEMENTS = 1 << 26;

    private ReductionChunks() {}

    /** Returns the number of elements in the chunk that starts at an index, if they must stay together in units. */
    public static long length(long start, long count, long unit) {
        return Math.min(Math.ceilDiv(ELEMENTS, unit) * unit, count - start);
    }

    /** Returns memory from a byte offset on. A sentinel, which has no bytes, stays as it is. */
    public static MemorySegment from(MemorySegment memory, long offset) {
        return memory.byteSize() == 0 ? memory : memory.asSlice(offset);
    }
}
