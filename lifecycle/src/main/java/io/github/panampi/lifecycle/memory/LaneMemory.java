package io.github.panampi.lifecycle.memory;

import java.lang.foreign.MemorySegment;

/**
 * The native memory of a blocking call with at most one {@linkplain SegmentRegion#simple simple} buffer each way. Unlike
 * a {@link Frame} it keeps no records, which for a short message cost more than the copy.
 */
public abstract class LaneMemory extends Borrower {
    /** The longest array that is copied through this memory, in bytes. */
    public static final int SHORT_ARRAY = 4096;
    /** Room for a status or a request, and a word. */
    private static final int RESULTS = 64;

    private final Block block = new Block(2 * SHORT_ARRAY + RESULTS);
    private final long address = block.address;
    private final MemorySegment outgoing = block.segment.asSlice(RESULTS, SHORT_ARRAY);
    private final MemorySegment incoming = block.segment.asSlice(RESULTS + SHORT_ARRAY);

    /** Makes the memory of the calling thread, which lasts as long as the process. */
    protected LaneMemory() {}

    /** Returns the address of room for a status or a request. */
    public final long result() {
        return address + Long.BYTES;
    }

    /** Returns the address of eight bytes for any use. */
    public final long word() {
        return address;
    }

    /** Returns the memory to pass for a buffer that the library reads. */
    public final MemorySegment in(SegmentRegion<?> data) {
        MemorySegment direct = data.direct;
        Witness.passed(data, Stage.Use.IN, direct == null);
        if (direct != null) {
            return guard(data, direct);
        }
        data.read(0, address + RESULTS, data.dataSize());
        return outgoing;
    }

    /** Returns the memory to pass for what the caller puts together itself, with room for {@link #SHORT_ARRAY} bytes. */
    public final MemorySegment in() {
        return outgoing;
    }

    /** Copies a buffer to an address, for the library to read it there. */
    public final void copyTo(long target, SegmentRegion<?> data) {
        data.checkAccess();
        data.read(0, target, data.dataSize());
    }

    /** Returns the memory to pass for a value that the library reads. */
    public final MemorySegment in(long bits) {
        Mem.putLong(address + RESULTS, bits);
        return outgoing;
    }

    /** Returns the memory to pass for a buffer that the library fills from its start, before {@link #copyBack}. */
    public final MemorySegment out(SegmentRegion<?> into) {
        into.checkWritable();
        MemorySegment direct = into.direct;
        Witness.passed(into, Stage.Use.OUT, direct == null);
        return direct == null ? incoming : guard(into, direct);
    }

    /** Returns the memory to pass for a value that the library writes, before {@link #bits}. */
    public final MemorySegment out() {
        return incoming;
    }

    /** Delivers the first bytes of what the library has written. */
    public final void copyBack(SegmentRegion<?> into, long bytes) {
        if (into.direct == null) {
            into.deliver(address + RESULTS + SHORT_ARRAY, bytes);
        }
    }

    /** Does what {@link #out(SegmentRegion)} does, for a buffer that is filled from other memory by {@link SegmentRegion#deliver}. */
    public final MemorySegment outThrough(MemorySegment other, SegmentRegion<?> into) {
        out(into);
        into.checkAccess();
        return other;
    }

    /** Returns the value that the library has written, in the low bytes. */
    public final long bits() {
        return Mem.getLong(address + RESULTS + SHORT_ARRAY);
    }
}
