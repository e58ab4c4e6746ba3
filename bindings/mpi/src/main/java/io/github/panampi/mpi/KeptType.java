package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.RUNTIME;
import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Shape;
import io.github.panampi.memory.Type;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_commit;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_contiguous;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_create_resized;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_create_struct;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_free;
import io.github.panampi.raw.neutral.Handles;
import java.util.List;

/** A native datatype that the binding derives for itself: for a record, for packed items, or for a large count. */
final class KeptType extends Resource {
    private final long handle;
    private volatile boolean freed;

    /** Commits and takes over the datatype whose handle is at an address. */
    KeptType(long cell) {
        super(RUNTIME, Release.LOCAL);
        handle = Handles.read(cell);
        check(PMPI_Type_commit.call(cell));
    }

    /** Returns the datatype of a record or a layout. */
    static KeptType struct(Call call, Type<?> type) {
        long cell = call.alloc(Handles.SIZE);
        build(Shape.of(type).primitives(), false, type.layout().byteSize(), cell);
        return new KeptType(cell);
    }

    /** Returns the datatype of a shape's elements when they are put side by side. */
    static KeptType packed(Call call, Shape shape) {
        long cell = call.alloc(Handles.SIZE);
        build(shape, true, shape.packedSize(), cell);
        return new KeptType(cell);
    }

    /** Makes a datatype of a shape's elements, in their places or packed, with bounds from 0 to {@code extent}. */
    private static void build(Shape shape, boolean packed, long extent, long result) {
        try (Call call = enter()) {
            Type<?> element = shape.element();
            if (element != null && (packed || shape.blocks().isEmpty())) {
                long count = shape.packedSize() / element.layout().byteSize();
                check(LargeCounts.contiguous(call, count, Datatypes.of(element), result));
            } else {
                buildBlocks(call, shape.blocks(), packed, result);
            }
            resize(call, extent, result);
        }
    }

    private static void buildBlocks(Call call, List<Shape.Block> blocks, boolean packed, long result) {
        int[] counts = new int[blocks.size()];
        long[] offsets = new long[blocks.size()];
        long[] types = new long[blocks.size()];
        long next = 0;
        for (int i = 0; i < types.length; i++) {
            Shape.Block block = blocks.get(i);
            Shape part = block.shape();
            long stride = packed ? part.packedSize() : block.stride();
            Type<?> element = part.element();
            if (element != null && part.blocks().isEmpty() && (block.count() == 1 || stride == part.packedSize())) {
                types[i] = Datatypes.of(element);
            } else {
                build(part, packed, stride, result);
                types[i] = Handles.read(result);
            }
            if (block.count() > Integer.MAX_VALUE) {
                throw Native.refuse("A struct cannot repeat a member " + block.count() + " times");
            }
            counts[i] = (int) block.count();
            offsets[i] = packed ? next : block.offset();
            next += block.count() * part.packedSize();
        }
        check(PMPI_Type_create_struct.call(
                types.length, call.ints(counts), call.longs(offsets), Native.handles(call, types), result));
        for (int i = 0; i < types.length; i++) {
            Type<?> element = blocks.get(i).shape().element();
            if (element == null || types[i] != Datatypes.of(element)) {
                free(call, types[i]);
            }
        }
    }

    /** Makes a datatype with an extent and no data, as one of the library's constructors would. */
    static int nothing(Call call, long extent, long result) {
        check(PMPI_Type_contiguous.call(0, MPI_BYTE, result));
        resize(call, extent, result);
        return 0;
    }

    private static void resize(Call call, long extent, long cell) {
        long old = Handles.read(cell);
        check(PMPI_Type_create_resized.call(old, 0, extent, cell));
        free(call, old);
    }

    static void free(Call call, long handle) {
        Handles.write(call.word(), handle);
        check(PMPI_Type_free.call(call.word()));
    }

    long handle() {
        return handle;
    }

    /** The runtime frees handles newest first, and closing an older one may still need this datatype. */
    boolean freed() {
        return freed;
    }

    @Override
    protected void release(Call call) {
        freed = true;
        free(call, handle);
    }
}
