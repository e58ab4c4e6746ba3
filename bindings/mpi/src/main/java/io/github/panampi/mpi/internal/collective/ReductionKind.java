package io.github.panampi.mpi.internal.collective;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.raw.neutral.Calls;
import java.lang.foreign.MemorySegment;

/** The kinds of reduction, and their native functions. */
public enum ReductionKind {
    TO_ALL,
    TO_ROOT,
    SCAN,
    EXCLUSIVE_SCAN,
    /** Scatters equal pieces, and the count is that of one. */
    SCATTER;

    /** Calls the native function. Only {@link #TO_ROOT} has a root. */
    int invoke(
            Call call,
            Form<?> form,
            MemorySegment from,
            MemorySegment to,
            long count,
            long type,
            long op,
            int at,
            long on) {
        return switch (this) {
            case TO_ALL -> allReduce(call, form, from, to, count, type, op, on);
            case TO_ROOT -> reduce(call, form, notNull(call, from, at), to, count, type, op, at, on);
            case SCAN -> scan(call, form, from, to, count, type, op, on);
            case EXCLUSIVE_SCAN -> exclusiveScan(call, form, from, to, count, type, op, on);
            case SCATTER -> scatter(call, form, from, to, count, type, op, on);
        };
    }

    /** The root's group of an intercommunicator sends nothing, but MPICH 4.0 still refuses a null buffer. */
    private static MemorySegment notNull(Call call, MemorySegment from, int root) {
        return root < 0 && from.address() == 0 ? MemorySegment.ofAddress(call.word()) : from;
    }

    private static int allReduce(
            Call call, Form<?> form, MemorySegment from, MemorySegment to, long count, long type, long op, long on) {
        return switch (form.kind) {
            case BLOCKING -> Calls.MPI_Allreduce.call(from, to, count, type, op, on);
            case NONBLOCKING -> Calls.MPI_Iallreduce.call(from, to, count, type, op, on, call.word());
            case PERSISTENT ->
                Calls.MPI_Allreduce_init.call(from, to, count, type, op, on, form.info(call), call.word());
        };
    }

    private static int reduce(
            Call call,
            Form<?> form,
            MemorySegment from,
            MemorySegment to,
            long count,
            long type,
            long op,
            int at,
            long on) {
        return switch (form.kind) {
            case BLOCKING -> Calls.MPI_Reduce.call(from, to, count, type, op, at, on);
            case NONBLOCKING -> Calls.MPI_Ireduce.call(from, to, count, type, op, at, on, call.word());
            case PERSISTENT ->
                Calls.MPI_Reduce_init.call(from, to, count, type, op, at, on, form.info(call), call.word());
        };
    }

    private static int scan(
            Call call, Form<?> form, MemorySegment from, MemorySegment to, long count, long type, long op, long on) {
        return switch (form.kind) {
            case BLOCKING -> Calls.MPI_Scan.call(from, to, count, type, op, on);
            case NONBLOCKING -> Calls.MPI_Iscan.call(from, to, count, type, op, on, call.word());
            case PERSISTENT -> Calls.MPI_Scan_init.call(from, to, count, type, op, on, form.info(call), call.word());
        };
    }

    private static int exclusiveScan(
            Call call, Form<?> form, MemorySegment from, MemorySegment to, long count, long type, long op, long on) {
        return switch (form.kind) {
            case BLOCKING -> Calls.MPI_Exscan.call(from, to, count, type, op, on);
            case NONBLOCKING -> Calls.MPI_Iexscan.call(from, to, count, type, op, on, call.word());
            case PERSISTENT -> Calls.MPI_Exscan_init.call(from, to, count, type, op, on, form.info(call), call.word());
        };
    }

    private static int scatter(
            Call call, Form<?> form, MemorySegment from, MemorySegment to, long count, long type, long op, long on) {
        return switch (form.kind) {
            case BLOCKING -> Calls.MPI_Reduce_scatter_block.call(from, to, count, type, op, on);
            case NONBLOCKING -> Calls.MPI_Ireduce_scatter_block.call(from, to, count, type, op, on, call.word());
            case PERSISTENT ->
                Calls.MPI_Reduce_scatter_block_init.call(from, to, count, type, op, on, form.info(call), call.word());
        };
    }

    /** Calls the native function that scatters pieces of the counts at an address. */
    static int scatterVarying(
            Call call,
            Form<?> form,
            MemorySegment from,
            MemorySegment to,
            long counts,
            boolean large,
            long type,
            long op,
            long on) {
        return switch (form.kind) {
            case BLOCKING ->
                large
                        ? Calls.MPI_Reduce_scatter_c.call(from, to, counts, type, op, on)
                        : Calls.MPI_Reduce_scatter.call(from, to, counts, type, op, on);
            case NONBLOCKING ->
                large
                        ? Calls.MPI_Ireduce_scatter_c.call(from, to, counts, type, op, on, call.word())
                        : Calls.MPI_Ireduce_scatter.call(from, to, counts, type, op, on, call.word());
            case PERSISTENT ->
                large
                        ? Calls.MPI_Reduce_scatter_init_c.call(
                                from, to, counts, type, op, on, form.info(call), call.word())
                        : Calls.MPI_Reduce_scatter_init.call(
                                from, to, counts, type, op, on, form.info(call), call.word());
        };
    }
}
