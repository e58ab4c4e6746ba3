package io.github.panampi.lifecycle.memory;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Separate regions as one, for a call that finds them all from one address. Its copy has each at an aligned offset. */
public final class JoinedRegion extends Region<byte[]> {
    private final List<Region<?>> parts;
    private final long[] offsets;

    private JoinedRegion(List<Region<?>> parts, long[] offsets) {
        super(Type.BYTE, offsets[parts.size()], 1, false, null, null, null);
        this.parts = parts;
        this.offsets = offsets;
    }

    /** Joins some regions, in their order. */
    public static JoinedRegion of(List<Region<?>> parts) {
        long[] offsets = new long[parts.size() + 1];
        for (int i = 0; i < parts.size(); i++) {
            offsets[i + 1] = Math.addExact(offsets[i], (parts.get(i).dataSize() + Long.BYTES - 1) & -Long.BYTES);
        }
        return new JoinedRegion(parts, offsets);
    }

    /** Returns where a part starts in the copy. */
    public long offset(int part) {
        return offsets[part];
    }

    @Override
    public void copyTo(long address, long bytes) {
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).copyTo(address + offsets[i], within(i, bytes));
        }
    }

    @Override
    public void copyFrom(long address, long bytes) {
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).copyFrom(address + offsets[i], within(i, bytes));
        }
    }

    private long within(int part, long bytes) {
        return Math.clamp(bytes - offsets[part], 0, parts.get(part).dataSize());
    }

    @Override
    void checkFilled() {
        parts.forEach(Region::checkFilled);
    }

    @Override
    void checkAccess() {
        parts.forEach(Region::checkAccess);
    }

    @Override
    public boolean overlaps(Region<?> other) {
        return parts.stream().anyMatch(part -> part.overlaps(other));
    }

    @Override
    public Region<?> elements() {
        return this;
    }

    @Override
    Buf<byte[]> sliceWithin(long from, long count) {
        throw new UnsupportedOperationException("Joined buffers cannot be sliced");
    }

    @Override
    public long byteSize() {
        return dataSize();
    }

    @Override
    public MemorySegment segment() {
        throw new UnsupportedOperationException("Joined buffers have no memory segment");
    }
}
