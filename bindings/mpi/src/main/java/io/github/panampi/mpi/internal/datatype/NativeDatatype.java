package io.github.panampi.mpi.internal.datatype;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.raw.neutral.Calls.PMPI_Type_create_hindexed;
import static io.github.panampi.raw.neutral.Calls.PMPI_Type_create_struct;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;
import static io.github.panampi.raw.neutral.Constants.MPI_INT8_T;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Runs;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_commit;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_create_resized;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_free;
import io.github.panampi.raw.neutral.Handles;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A native datatype that the binding derives for itself: for packed records, for a pattern in a window or file, or for a large count. */
public final class NativeDatatype extends Resource {
    private static final long LONGEST_BLOCK = 1 << 30;

    private final long handle;
    private volatile boolean freed;

    /** Commits and takes over the datatype whose handle is at an address. */
    NativeDatatype(long cell) {
        super(RUNTIME, Release.LOCAL);
        handle = Handles.read(cell);
        check(PMPI_Type_commit.call(cell));
    }

    /** Returns the datatype of so many adjacent bytes. */
    public static NativeDatatype bytes(Call call, long count) {
        long cell = call.alloc(Handles.SIZE);
        check(LargeCounts.contiguous(call, count, MPI_BYTE, cell));
        return new NativeDatatype(cell);
    }

    /**
     * Writes a datatype of two or more adjacent bytes to an address, for data that the library may have to pack. With many
     * datatypes open, MPICH 4.0 drops the end of one whose values are all of a kind.
     */
    public static int bytesOfTwoKinds(Call call, long count, long cell) {
        return PMPI_Type_create_struct.call(
                2,
                call.ints(1, Math.toIntExact(count - 1)),
                call.longs(0, 1),
                Native.handles(call, MPI_INT8_T, MPI_BYTE),
                cell);
    }

    /**
     * Returns a pattern in the one form that the libraries are trusted with, where only they can reach the data: a flat
     * list of blocks of a predefined datatype, none empty and none before the origin.
     *
     * @param origin the offset among the runs that becomes the datatype's origin
     * @param value what the runs are counted in
     */
    public static NativeDatatype flat(Call call, Runs runs, long origin, Type<?> value, long extent) {
        long width = value.dataSize();
        IntStream.Builder lengths = IntStream.builder();
        LongStream.Builder offsets = LongStream.builder();
        for (int run = 0; run < runs.count(); run++) {
            for (long done = 0; done < runs.length(run); done += LONGEST_BLOCK) {
                lengths.add((int) (Math.min(runs.length(run) - done, LONGEST_BLOCK) / width));
                offsets.add(runs.offset(run) + done - origin);
            }
        }
        int[] blocks = lengths.build().toArray();
        long cell = call.alloc(Handles.SIZE);
        check(PMPI_Type_create_hindexed.call(
                blocks.length, call.ints(blocks), call.longs(offsets.build().toArray()), Datatypes.of(value), cell));
        resize(call, extent, cell);
        return new NativeDatatype(cell);
    }

    /** Replaces the datatype whose handle is at an address with one of another extent. */
    static void resize(Call call, long extent, long cell) {
        long old = Handles.read(cell);
        check(PMPI_Type_create_resized.call(old, 0, extent, cell));
        free(call, old);
    }

    static void free(Call call, long handle) {
        Handles.write(call.word(), handle);
        check(PMPI_Type_free.call(call.word()));
    }

    public long handle() {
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
