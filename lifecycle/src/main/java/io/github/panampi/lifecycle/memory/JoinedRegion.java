package io.github.panampi.lifecycle.memory;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Separate regions as one, for a call that finds them all from one address. Its copy has each at an aligned offset. */
public final class JoinedRegion extends Region<byte[]> {
    /** From so many bytes on, filling a part with a blank is worth more than its search costs. */
    private static final long LEAST_TO_BLANK = 1024;

    final List<Region<?>> parts;
    private final long[] offsets;

    /** The random word that stands for "not received" in this round, or 0. The odds that a sender has it are 2^-63. */
    private long blank;

    private JoinedRegion(List<Region<?>> parts, long[] offsets) {
        super(Type.BYTE, offsets[parts.size()], 1, false, null, null, null);
        this.parts = parts;
        this.offsets = offsets;
    }

    /** Joins some regions, in their order. */
    public static JoinedRegion of(List<Region<?>> parts) {
        long[] offsets = new long[parts.size() + 1];
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).requireHost("An exchange of separate buffers");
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

    /** Packing a grid's face only to have it overwritten would take as long as packing the one that is sent. */
    @Override
    void prepareRefill(long address) {
        long word = ThreadLocalRandom.current().nextLong() | 1;
        blank = word;
        for (int i = 0; i < parts.size(); i++) {
            Region<?> part = parts.get(i);
            if (takesBlanks(part)) {
                MemorySegment words = Mem.ALL.asSlice(address + offsets[i], part.dataSize());
                for (long at = 0; at < words.byteSize(); at += Long.BYTES) {
                    words.set(JAVA_LONG_UNALIGNED, at, word);
                }
            } else {
                part.prepareRefill(address + offsets[i]);
            }
        }
    }

    private static boolean takesBlanks(Region<?> part) {
        return part.dataSize() >= LEAST_TO_BLANK
                && (Type.DOUBLE.equals(part.element()) || Type.LONG.equals(part.element()));
    }

    @Override
    public void copyFrom(long address, long bytes) {
        for (int i = 0; i < parts.size(); i++) {
            long start = address + offsets[i];
            long length = within(i, bytes);
            if (blank != 0 && takesBlanks(parts.get(i))) {
                while (length > 0 && Mem.getLong(start + length - Long.BYTES) == blank) {
                    length -= Long.BYTES;
                }
            }
            parts.get(i).copyFrom(start, length);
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

    /** The parts are compared before they are joined, and the copy is memory of its own. */
    @Override
    Object backing() {
        return this;
    }

    @Override
    void stretches(boolean exactly, Shape.Visitor visitor) {}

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
