package io.github.panampi.mpi.internal.io;

import io.github.panampi.lifecycle.memory.Shape;
import io.github.panampi.mpi.FileView;
import io.github.panampi.mpi.internal.datatype.DerivedType;

/** Converts between the data that a view sees and the size of its file. */
final class ViewExtent {
    private ViewExtent() {}

    /** Returns the size of the shortest file in which a view sees so many bytes of data. */
    static long sizeFor(FileView view, long bytes) {
        Shape shape = DerivedType.of(view.pattern()).shape().primitives();
        long whole = (bytes - 1) / shape.dataSize();
        long rest = bytes - whole * shape.dataSize();
        long low = shape.low();
        for (long high = shape.high(); low < high; ) {
            long middle = (low + high) >>> 1;
            if (shape.dataBelow(middle) < rest) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return view.displacement() + whole * view.pattern().extent() + low;
    }

    /** Returns how many bytes of data a view sees in a file of some size. */
    static long dataIn(FileView view, long fileSize) {
        Shape shape = DerivedType.of(view.pattern()).shape().primitives();
        long room = fileSize - view.displacement();
        if (shape.dataSize() == 0 || room <= 0) {
            return 0;
        }
        long whole =
                room < shape.high() ? 0 : (room - shape.high()) / view.pattern().extent() + 1;
        return whole * shape.dataSize()
                + shape.dataBelow(room - whole * view.pattern().extent());
    }
}
