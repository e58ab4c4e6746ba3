package io.github.panampi.mpi.array;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Datatype.Order;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Makes buffers of boxes in a rank's memory, and keeps their datatypes until it is closed. */
final class Views implements AutoCloseable {
    private final Blocks blocks;
    private final Buf<?> memory;
    private final List<Datatype> made = new ArrayList<>();

    Views(Blocks blocks, Buf<?> memory) {
        this.blocks = blocks;
        this.memory = memory;
    }

    /** Returns the cells of a box, in an order. */
    Buf<?> of(Box box, Order order) {
        if (box.isEmpty()) {
            return memory.slice(0, 0);
        }
        int first = blocks.index(box.from);
        int last = blocks.index(IntStream.of(box.to).map(end -> end - 1).toArray());
        if (order == Order.ROW_MAJOR && last - first + 1 == box.cells()) {
            return memory.slice(first, last - first + 1L);
        }
        Datatype cells = Datatype.of(memory.type());
        for (int i = 0; i < blocks.dimensions; i++) {
            int d = order == Order.ROW_MAJOR ? blocks.dimensions - 1 - i : i;
            cells = keep(cells.hvector(
                    box.length(d), 1, blocks.strides[d] * memory.type().dataSize()));
        }
        return cells.over(memory, first, 1);
    }

    /** Returns the place of this rank's block in a file that holds the whole array. */
    Datatype inFile(Order order) {
        return keep(
                Datatype.of(memory.type()).subarray(blocks.layout.shape, blocks.own.lengths(), blocks.own.from, order));
    }

    private Datatype keep(Datatype datatype) {
        made.add(datatype);
        return datatype;
    }

    @Override
    public void close() {
        made.forEach(Datatype::close);
    }
}
