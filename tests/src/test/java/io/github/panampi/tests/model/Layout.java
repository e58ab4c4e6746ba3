package io.github.panampi.tests.model;

import io.github.panampi.mpi.Datatype;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A datatype, and where the standard says that its elements lie. All numbers are bytes from its origin.
 *
 * @param offsets where each element starts, in the order in which they travel
 * @param marked whether the bounds come from resizing
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Layout(Datatype type, long[] offsets, long lower, long upper, boolean marked) {
    /** {@code count} items of a layout, one extent after the other. */
    record Block(long offset, int count, Layout of) {}

    /** Returns a datatype's layout, given the blocks that it was made of. */
    static Layout of(Datatype type, List<Block> blocks) {
        List<Block> bounded = blocks.stream()
                .filter(block -> block.of.marked || block.of.offsets.length > 0)
                .filter(block -> block.count > 0)
                .toList();
        boolean marked = bounded.stream().anyMatch(block -> block.of.marked);
        LongStream.Builder offsets = LongStream.builder();
        long lower = bounded.isEmpty() ? 0 : Long.MAX_VALUE;
        long upper = bounded.isEmpty() ? 0 : Long.MIN_VALUE;
        for (Block block : bounded) {
            for (int i = 0; i < block.count; i++) {
                long origin = block.offset + i * block.of.extent();
                for (long offset : block.of.offsets) {
                    offsets.add(origin + offset);
                }
                if (block.of.marked == marked) {
                    lower = Math.min(lower, origin + block.of.lower);
                    upper = Math.max(upper, origin + block.of.upper);
                }
            }
        }
        return new Layout(type, offsets.build().toArray(), lower, upper, marked);
    }

    /** Returns the same elements within the bounds that resizing has given a datatype. */
    Layout within(Datatype resized, long lowerBound, long extent) {
        return new Layout(resized, offsets, lowerBound, lowerBound + extent, true);
    }

    long extent() {
        return upper - lower;
    }

    /** Returns where the elements of some items lie. */
    long[] places(int items) {
        long[] places = new long[items * offsets.length];
        Arrays.setAll(places, i -> offsets[i % offsets.length] + i / offsets.length * extent());
        return places;
    }

    /** Returns this layout, once the datatype has reported the same bounds. */
    Layout checked() {
        if (type.lowerBound() != lower || type.extent() != extent()) {
            throw new AssertionError(type + " has the lower bound " + type.lowerBound() + " and the extent "
                    + type.extent() + ", not " + lower + " and " + extent());
        }
        return this;
    }
}
