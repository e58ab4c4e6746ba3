package io.github.panampi.mpi.internal.datatype;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.raw.neutral.Calls.PMPI_Type_commit;
import static io.github.panampi.raw.neutral.Calls.PMPI_Type_create_hindexed_block;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_dup;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_free;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.Arena;
import java.util.Arrays;

/**
 * Datatypes that are one operation's own, and are freed when its frame ends. The standard allows freeing them sooner, but
 * Open MPI's all-to-all and persistent collectives, and ROMIO's nonblocking ones, crash on that.
 */
public final class OperationTypes implements Frame.Rider {
    private long[] types = {};

    /** Makes an empty set, which a frame carries. */
    public OperationTypes(Frame frame) {
        frame.carry(this);
    }

    /** Adds a datatype of {@code count} items that start some bytes from its origin, for numbers beyond an int. */
    public long displaced(Call call, long count, long item, long bytes) {
        long cell = call.alloc(Handles.SIZE);
        check(PMPI_Type_create_hindexed_block.call(
                1, 1, call.longs(bytes), LargeCounts.asOne(call, count, item), cell));
        check(PMPI_Type_commit.call(cell));
        return add(cell);
    }

    private long add(long cell) {
        types = Arrays.copyOf(types, types.length + 1);
        types[types.length - 1] = Handles.read(cell);
        return Handles.read(cell);
    }

    /** Adds a copy of a datatype, and returns it. */
    public long copy(Call call, long type) {
        check(PMPI_Type_dup.call(type, call.word()));
        return add(call.word());
    }

    @Override
    public void copyIn() {}

    @Override
    public void copyBack(long bytes) {}

    @Override
    public void release() {
        if (types.length == 0 || !RUNTIME.usable()) {
            return;
        }
        try (Arena arena = Arena.ofConfined()) {
            long cell = arena.allocate(Long.BYTES, Long.BYTES).address();
            for (long type : types) {
                Handles.write(cell, type);
                check(PMPI_Type_free.call(cell));
            }
        }
    }
}
