package io.github.panampi.mpi.internal.datatype;

import io.github.panampi.lifecycle.memory.Item;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.lifecycle.memory.Shape;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/**
 * Converts packed data between this machine's form and the standard's portable one. Java's types have the same widths in
 * both, so only the order of bytes differs. The libraries' own conversion is not used: MPICH's crashes on structs.
 */
public final class External32 {
    private External32() {}

    /** Reverses the bytes of each value in the first bytes of a buffer's data, which lie packed at an address. */
    public static void convert(Region<?> buffer, long address, long bytes) {
        Item item = buffer.item();
        Shape one = (item == null ? Shape.of(buffer.type()) : item.shape()).primitives();
        convert(one, buffer.count(), address, address + bytes);
    }

    private static void convert(Shape shape, long count, long address, long end) {
        Type<?> element = shape.element();
        if (element != null) {
            ValueLayout value = ((ValueLayout) element.layout()).withByteAlignment(1);
            long values = Math.min(count * shape.dataSize(), end - address) / value.byteSize();
            MemorySegment.copy(
                    Mem.ALL, value, address, Mem.ALL, value.withOrder(ByteOrder.BIG_ENDIAN), address, values);
            return;
        }
        long at = address;
        for (long i = 0; i < count && at < end; i++) {
            for (Shape.Block block : shape.blocks()) {
                convert(block.shape(), block.count(), Math.min(at, end), end);
                at += block.count() * block.shape().dataSize();
            }
        }
    }
}
