package io.github.panampi.mpi.internal.collective;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.raw.neutral.Forms;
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
        long info = form.info(call);
        long out = call.word();
        return switch (this) {
            case TO_ALL -> Forms.MPI_Allreduce(form.kind, from, to, count, type, op, on, info, out);
            case TO_ROOT ->
                Forms.MPI_Reduce(form.kind, notNull(call, from, at), to, count, type, op, at, on, info, out);
            case SCAN -> Forms.MPI_Scan(form.kind, from, to, count, type, op, on, info, out);
            case EXCLUSIVE_SCAN -> Forms.MPI_Exscan(form.kind, from, to, count, type, op, on, info, out);
            case SCATTER -> Forms.MPI_Reduce_scatter_block(form.kind, from, to, count, type, op, on, info, out);
        };
    }

    /** The root's group of an intercommunicator sends nothing, but MPICH 4.0 still refuses a null buffer. */
    private static MemorySegment notNull(Call call, MemorySegment from, int root) {
        return root < 0 && from.address() == 0 ? MemorySegment.ofAddress(call.word()) : from;
    }
}
