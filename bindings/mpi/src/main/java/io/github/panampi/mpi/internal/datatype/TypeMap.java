package io.github.panampi.mpi.internal.datatype;

import static java.lang.Math.addExact;
import static java.lang.Math.multiplyExact;

import io.github.panampi.lifecycle.memory.Shape;
import io.github.panampi.memory.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * A pattern of elements with its bounds, by the standard's rules, on which the libraries do not agree. All numbers are
 * bytes. The methods throw {@link ArithmeticException} rather than wrap around.
 *
 * @param marked whether the bounds were set by resizing, and so win over those of any other part of a struct
 * @param alignment the strictest alignment of an element
 */
record TypeMap(Shape shape, long lower, long upper, boolean marked, long alignment) {
    /** {@code count} copies of a map, one extent after the other, from an offset on. */
    record Block(long offset, long count, TypeMap map) {}

    private static final TypeMap NOTHING = new TypeMap(Shape.of(List.of()), 0, 0, false, 1);

    static TypeMap of(Type<?> element) {
        return new TypeMap(
                Shape.of(element),
                0,
                element.layout().byteSize(),
                false,
                element.layout().byteAlignment());
    }

    /** Returns some blocks in their order. One that is empty has no part in the bounds. */
    static TypeMap of(List<Block> blocks) {
        List<Block> bounded = blocks.stream()
                .filter(block -> block.count > 0 && block.map.hasBounds())
                .toList();
        boolean marked = bounded.stream().anyMatch(block -> block.map.marked);
        List<Shape.Block> parts = new ArrayList<>(bounded.size());
        long lower = Long.MAX_VALUE;
        long upper = Long.MIN_VALUE;
        long alignment = 1;
        for (Block block : bounded) {
            TypeMap map = block.map;
            parts.add(new Shape.Block(block.offset, block.count, map.extent(), map.shape));
            alignment = Math.max(alignment, map.alignment);
            if (map.marked == marked) {
                long reach = multiplyExact(block.count - 1, map.extent());
                lower = Math.min(lower, addExact(block.offset, addExact(map.lower, Math.min(reach, 0))));
                upper = Math.max(upper, addExact(block.offset, addExact(map.upper, Math.max(reach, 0))));
            }
        }
        return bounded.isEmpty() ? NOTHING : new TypeMap(Shape.of(parts), lower, upper, marked, alignment);
    }

    private boolean hasBounds() {
        return marked || shape.dataSize() > 0;
    }

    long extent() {
        return Math.subtractExact(upper, lower);
    }

    /** Returns {@code count} copies, each {@code stride} bytes after the last. */
    TypeMap repeat(long count, long stride) {
        if (count == 0 || !hasBounds()) {
            return NOTHING;
        }
        long reach = multiplyExact(count - 1, stride);
        return new TypeMap(
                shape.repeat(0, count, stride),
                addExact(lower, Math.min(reach, 0)),
                addExact(upper, Math.max(reach, 0)),
                marked,
                alignment);
    }

    /** Returns this map with the padding that C puts at the end of a struct. */
    TypeMap padded() {
        return marked
                ? this
                : new TypeMap(shape, lower, addExact(upper, Math.floorMod(-extent(), alignment)), false, alignment);
    }

    /** Returns some of this map's elements, or all, within new bounds. */
    TypeMap within(Shape picked, long lowerBound, long extent) {
        return new TypeMap(picked, lowerBound, addExact(lowerBound, extent), true, alignment);
    }
}
