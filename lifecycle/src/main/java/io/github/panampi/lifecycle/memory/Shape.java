package io.github.panampi.lifecycle.memory;

import static java.lang.Math.addExact;
import static java.lang.Math.multiplyExact;

import io.github.panampi.memory.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which elements lie where, in the order in which they travel. Offsets are bytes from an origin, and may be negative.
 *
 * <p>A shape is one element, or a list of blocks. Its factories throw {@link ArithmeticException} rather than wrap around.
 */
public final class Shape {
    /** Shapes are walked by recursion, here and in the libraries. */
    private static final int DEEPEST = 200;

    /** {@code count} copies of a shape, the first at {@code offset} and each {@code stride} bytes after the last. */
    public record Block(long offset, long count, long stride, Shape shape) {
        private boolean empty() {
            return count == 0 || shape.packedSize == 0;
        }

        private boolean dense() {
            return shape.dense && (count == 1 || stride == shape.packedSize);
        }
    }

    /** Is shown the stretches of adjacent elements. */
    interface Visitor {
        /** Returns whether to go on. */
        boolean accept(long offset, long bytes);

        /** Is shown {@code count} stretches of one length, each {@code stride} bytes after the last. */
        default boolean accept(long offset, long bytes, long count, long stride) {
            for (long i = 0; i < count; i++) {
                if (!accept(offset + i * stride, bytes)) {
                    return false;
                }
            }
            return true;
        }
    }

    private final List<Block> blocks;
    private final @Nullable Type<?> element;
    private final long dataSize;
    private final long packedSize;
    private final long low;
    private final long high;
    private final long unit;
    private final int depth;
    /** Whether the elements follow each other in order, with nothing between them. */
    private final boolean dense;
    /** Whether all elements are of one type, and lie at multiples of its size. */
    private final boolean onGrid;

    private volatile @Nullable Shape primitives;

    private Shape(Type<?> type) {
        blocks = List.of();
        element = type;
        dataSize = type.dataSize();
        packedSize = type.layout().byteSize();
        low = 0;
        high = packedSize;
        unit = dataSize;
        depth = 0;
        dense = true;
        onGrid = true;
    }

    private Shape(List<Block> blocks) {
        Type<?> common = blocks.isEmpty() ? null : blocks.getFirst().shape.element;
        long data = 0;
        long packed = 0;
        long lowest = blocks.isEmpty() ? 0 : Long.MAX_VALUE;
        long highest = blocks.isEmpty() ? 0 : Long.MIN_VALUE;
        long commonUnit = blocks.isEmpty() ? 0 : blocks.getFirst().shape.unit;
        int deepest = 0;
        boolean adjacent = true;
        boolean aligned = true;
        for (Block block : blocks) {
            Shape part = block.shape;
            long reach = multiplyExact(block.count - 1, block.stride);
            long first = addExact(block.offset, part.low);
            adjacent &= block.dense() && (packed == 0 || first == highest);
            lowest = Math.min(lowest, addExact(first, Math.min(reach, 0)));
            highest = Math.max(highest, addExact(addExact(block.offset, part.high), Math.max(reach, 0)));
            data = addExact(data, multiplyExact(block.count, part.dataSize));
            packed = addExact(packed, multiplyExact(block.count, part.packedSize));
            commonUnit = commonUnit == part.unit ? commonUnit : 0;
            deepest = Math.max(deepest, part.depth);
            if (common != null && common.equals(part.element)) {
                long size = common.layout().byteSize();
                aligned &= part.onGrid && block.offset % size == 0 && (block.count == 1 || block.stride % size == 0);
            } else {
                common = null;
            }
        }
        if (deepest >= DEEPEST) {
            throw new IllegalArgumentException("A type cannot be nested more than " + DEEPEST + " levels deep");
        }
        this.blocks = blocks;
        element = common;
        dataSize = data;
        packedSize = packed;
        low = lowest;
        high = addExact(lowest, Math.subtractExact(highest, lowest));
        unit = commonUnit == 0 ? data : commonUnit;
        depth = deepest + 1;
        dense = adjacent;
        onGrid = common != null && aligned;
    }

    /** Returns one element at the origin. */
    public static Shape of(Type<?> type) {
        return new Shape(type);
    }

    /** Returns some blocks, one after the other. */
    public static Shape of(List<Block> blocks) {
        return new Shape(blocks.stream().filter(block -> !block.empty()).toList());
    }

    /** Returns copies of this shape, as a {@link Block} describes them. */
    public Shape repeat(long offset, long count, long stride) {
        Block block = new Block(offset, count, stride, this);
        return new Shape(block.empty() ? List.of() : List.of(block));
    }

    /** Returns the blocks that are not empty. One element has none. */
    public List<Block> blocks() {
        return blocks;
    }

    /** Returns the type of the elements, or null if they differ or there are none. */
    public @Nullable Type<?> element() {
        return element;
    }

    /** Returns the bytes of all elements without their padding. */
    public long dataSize() {
        return dataSize;
    }

    /** Returns the bytes of all elements with their padding, which they take when put side by side. */
    public long packedSize() {
        return packedSize;
    }

    /** Returns the bytes of data in what this shape repeats: one element, or one struct of elements of several sizes. */
    public long unit() {
        return unit;
    }

    /** Returns the offset of the lowest byte. */
    public long low() {
        return low;
    }

    /** Returns the offset just past the highest byte. */
    public long high() {
        return high;
    }

    boolean dense() {
        return dense;
    }

    /** Tells whether this shape picks whole elements from an array of a type. */
    public boolean picks(Type<?> type) {
        return packedSize == 0 || (onGrid && type.equals(element));
    }

    /** Returns this shape with each struct replaced by its fields, so that its padding becomes a gap. */
    public Shape primitives() {
        Shape known = primitives;
        if (known == null) {
            if (element != null && element.isPrimitive()) {
                known = this;
            } else if (element != null && blocks.isEmpty()) {
                known = Layouts.values(element.layout());
            } else {
                known = of(blocks.stream()
                        .map(block -> new Block(block.offset, block.count, block.stride, block.shape.primitives()))
                        .toList());
            }
            primitives = known;
        }
        return known;
    }

    /** Tells whether each element lies above the one before it. */
    public boolean ascends() {
        long reached = Long.MIN_VALUE;
        for (Block block : blocks) {
            Shape part = block.shape;
            boolean apart = block.count == 1 || block.stride >= part.high - part.low;
            if (!apart || block.offset + part.low < reached || !part.ascends()) {
                return false;
            }
            reached = block.offset + (block.count - 1) * block.stride + part.high;
        }
        return true;
    }

    /** Returns the bytes of data in the elements that end by an offset, for a shape that {@link #ascends}. */
    public long dataBelow(long limit) {
        if (limit >= high) {
            return dataSize;
        }
        long data = 0;
        for (Block block : blocks) {
            Shape part = block.shape;
            long room = limit - block.offset;
            long whole = room < part.high ? 0 : block.count == 1 ? 1 : (room - part.high) / block.stride + 1;
            if (whole < block.count) {
                return data + whole * part.dataSize + part.dataBelow(room - whole * block.stride);
            }
            data += block.count * part.dataSize;
        }
        return data;
    }

    /** Returns the elements that would lie in a range of bytes if this shape were packed. */
    Shape window(long from, long bytes) {
        if (bytes == packedSize) {
            return this;
        }
        List<Block> kept = new ArrayList<>();
        long skip = from;
        long left = bytes;
        for (Block block : blocks) {
            long size = block.shape.packedSize;
            long index = Math.min(block.count, skip / size);
            skip -= index * size;
            while (index < block.count && left > 0) {
                long whole = skip > 0 ? 0 : Math.min(block.count - index, left / size);
                long taken = whole > 0 ? whole * size : Math.min(left, size - skip);
                long copies = Math.max(whole, 1);
                Shape part = whole > 0 ? block.shape : block.shape.window(skip, taken);
                kept.add(new Block(block.offset + index * block.stride, copies, block.stride, part));
                index += copies;
                left -= taken;
                skip = 0;
            }
        }
        return of(kept);
    }

    /** Visits the elements in order, and tells whether the visitor saw them all. */
    boolean walk(long origin, Visitor runs) {
        if (dense) {
            return packedSize == 0 || runs.accept(origin + low, packedSize);
        }
        for (Block block : blocks) {
            Shape part = block.shape;
            long at = origin + block.offset;
            if (block.dense()) {
                if (!runs.accept(at + part.low, block.count * part.packedSize)) {
                    return false;
                }
                continue;
            }
            if (part.dense) {
                if (!runs.accept(at + part.low, part.packedSize, block.count, block.stride)) {
                    return false;
                }
                continue;
            }
            for (long i = 0; i < block.count; i++, at += block.stride) {
                if (!part.walk(at, runs)) {
                    return false;
                }
            }
        }
        return true;
    }
}
