package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.RUNTIME;
import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;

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
final class OwnTypes implements Frame.Rider {
    private long[] types = {};

    /** Makes an empty set, which a frame carries. */
    OwnTypes(Frame frame) {
        frame.carry(this);
    }

    /** Takes over the handles in an array, of which {@code MPI_BYTE} only fills a place. */
    void addAll(long array, int count) {
        int before = types.length;
        types = Arrays.copyOf(types, before + count);
        for (int i = 0; i < count; i++) {
            types[before + i] = Handles.read(array + (long) i * Handles.SIZE);
        }
    }

    /** Adds a copy of a datatype, and returns it. */
    long copy(Call call, long type) {
        check(PMPI_Type_dup.call(type, call.word()));
        addAll(call.word(), 1);
        return Handles.read(call.word());
    }

    @Override
    public void copyIn() {}

    @Override
    public void copyBack() {}

    @Override
    public void release() {
        if (!RUNTIME.usable()) {
            return;
        }
        try (Arena arena = Arena.ofConfined()) {
            long cell = arena.allocate(Long.BYTES, Long.BYTES).address();
            for (long type : types) {
                if (type != MPI_BYTE) {
                    Handles.write(cell, type);
                    check(PMPI_Type_free.call(cell));
                }
            }
        }
    }
}
