package io.github.panampi.lifecycle.memory;

import io.github.panampi.memory.Buf;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A region of which only some slices are copied, so that what lies between them is neither read nor written. */
public final class PiecesRegion<A> extends Region<A> {
    private final Region<A> whole;
    final List<Region<A>> pieces;
    private final long[] offsets;

    /** Covers slices of a region, given the index in it at which each starts. */
    public PiecesRegion(Region<A> whole, List<Region<A>> pieces, long[] offsets) {
        super(whole.type(), whole.count(), whole.itemSize(), whole.readOnly, whole.direct, whole.owner, whole.item());
        if (whole.vouchedFor) {
            vouch();
        }
        this.inArray = whole.inArray;
        this.device = whole.device;
        this.whole = whole;
        this.pieces = pieces;
        this.offsets = offsets;
    }

    @Override
    public void copyTo(long address, long bytes) {
        for (int i = 0; i < offsets.length; i++) {
            pieces.get(i).copyTo(address + offsets[i] * itemSize(), within(i, bytes));
        }
    }

    @Override
    public void copyFrom(long address, long bytes) {
        for (int i = 0; i < offsets.length; i++) {
            pieces.get(i).copyFrom(address + offsets[i] * itemSize(), within(i, bytes));
        }
    }

    /** Returns how much of a piece lies in the first bytes of the whole. */
    private long within(int index, long bytes) {
        return Math.clamp(
                bytes - offsets[index] * itemSize(), 0, pieces.get(index).dataSize());
    }

    @Override
    void checkFilled() {
        for (int i = 0; i < offsets.length; i++) {
            pieces.get(i).checkFilled();
        }
    }

    @Override
    void checkAccess() {
        whole.checkAccess();
    }

    @Override
    @Nullable
    Object backing() {
        return whole.backing();
    }

    @Override
    void stretches(boolean exactly, Shape.Visitor visitor) {
        whole.stretches(exactly, visitor);
    }

    @Override
    public Region<?> elements() {
        return whole.elements();
    }

    @Override
    Buf<A> sliceWithin(long from, long count) {
        return whole.sliceWithin(from, count);
    }

    @Override
    public long byteSize() {
        return whole.byteSize();
    }

    @Override
    public MemorySegment segment() {
        return whole.segment();
    }
}
