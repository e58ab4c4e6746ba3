package io.github.panampi.mpi.internal.rma;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.internal.faults.Fault;
import io.github.panampi.raw.neutral.Calls.MPI_Win_flush;
import io.github.panampi.raw.neutral.Calls.MPI_Win_flush_all;
import io.github.panampi.raw.neutral.Calls.MPI_Win_flush_local;
import io.github.panampi.raw.neutral.Calls.MPI_Win_flush_local_all;
import io.github.panampi.raw.neutral.Calls.MPI_Win_sync;

/** Completes a window's operations inside a lock epoch. */
public final class WindowFlush {
    private WindowFlush() {}

    public static void flush(MemoryWindow<?> window, int rank, boolean local) {
        try (Call call = enter()) {
            long handle = window.handle(call);
            if (rank != Comm.PROC_NULL) {
                window.epochs.checkLocked(rank);
                long issued = window.outstanding.issued();
                check(
                        local && !Fault.LOCAL_FLUSH_LOSES_GETS.present()
                                ? MPI_Win_flush_local.call(rank, handle)
                                : MPI_Win_flush.call(rank, handle));
                window.outstanding.complete(call, rank, issued);
            }
        }
    }

    public static void flushAll(MemoryWindow<?> window, boolean local) {
        try (Call call = enter()) {
            long handle = window.handle(call);
            window.epochs.checkAnyLocked();
            long issued = window.outstanding.issued();
            check(
                    local && !Fault.LOCAL_FLUSH_LOSES_GETS.present()
                            ? MPI_Win_flush_local_all.call(handle)
                            : MPI_Win_flush_all.call(handle));
            window.outstanding.completeAll(call, issued);
        }
    }

    public static void sync(MemoryWindow<?> window) {
        try (Call call = enter()) {
            long handle = window.handle(call);
            window.epochs.checkAnyLocked();
            check(MPI_Win_sync.call(handle));
        }
    }
}
