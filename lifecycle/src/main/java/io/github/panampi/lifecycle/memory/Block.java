package io.github.panampi.lifecycle.memory;

import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.lifecycle.os.OperatingSystem;
import java.lang.foreign.MemorySegment;

/**
 * Native memory from the C allocator. It belongs to no arena, since it may have to outlast one: an operation in flight
 * keeps its memory when the scope around it closes.
 */
final class Block {
    private static final MemorySegment CALLOC = Libc.function("calloc");
    private static final MemorySegment FREE = Libc.function("free");
    private static final long CACHE_LINE = 64;
    static final long HUGE_PAGE = 2L << 20;

    final long address;
    final long size;
    final MemorySegment segment;
    private final long allocation;

    /** Allocates zeroed memory. */
    Block(long size, long alignment) {
        long boundary = size < CACHE_LINE ? alignment : Math.max(alignment, CACHE_LINE);
        allocation = size > Long.MAX_VALUE - boundary ? 0 : Libc.call(CALLOC, 1, size + boundary, 0);
        if (allocation == 0) {
            throw new OutOfMemoryError("Cannot allocate " + size + " bytes of native memory");
        }
        this.address = (allocation + boundary - 1) & -boundary;
        this.size = size;
        this.segment = Mem.ALL.asSlice(address, size);
    }

    Block(long size) {
        this(size, CACHE_LINE);
    }

    private Block(MemorySegment memory) {
        this.allocation = 0;
        this.address = memory.address();
        this.size = memory.byteSize();
        this.segment = memory;
    }

    /** Returns a block over memory that belongs to somebody else. */
    static Block at(long address, long size) {
        return new Block(Mem.ALL.asSlice(address, size));
    }

    /** Returns a large block. Faulting it in by small pages would take several times as long as filling it. */
    static Block ofHugePages(long size) {
        Block block = new Block(size, HUGE_PAGE);
        OperatingSystem.current().preferHugePages(block.address, size & -HUGE_PAGE);
        return block;
    }

    void free() {
        Libc.call(FREE, allocation, 0, 0);
    }
}
