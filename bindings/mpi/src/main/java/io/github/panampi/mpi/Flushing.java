package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.raw.neutral.Calls.MPI_Win_flush;
import io.github.panampi.raw.neutral.Calls.MPI_Win_flush_all;
import io.github.panampi.raw.neutral.Calls.MPI_Win_flush_local;
import io.github.panampi.raw.neutral.Calls.MPI_Win_flush_local_all;
import io.github.panampi.raw.neutral.Calls.MPI_Win_sync;

/** Completes a window's operations inside a lock epoch. */
final class Flushing {
    private Flushing() {}

    static void flush(MemoryWindow<?> window, int rank, boolean local) {
        try (Call call = enter()) {
            long handle = window.handle(call);
            if (rank != Comm.PROC_NULL) {
                window.epochs.checkLocked(rank);
                long issued = window.outstanding.issued();
                check(
                        local && OldMpich.flushesLocally()
                                ? MPI_Win_flush_local.call(rank, handle)
                                : MPI_Win_flush.call(rank, handle));
                window.outstanding.complete(call, rank, issued);
            }
        }
    }

    static void flushAll(MemoryWindow<?> window, boolean local) {
        try (Call call = enter()) {
            long handle = window.handle(call);
            window.epochs.checkAnyLocked();
            long issued = window.outstanding.issued();
            check(
                    local && OldMpich.flushesLocally()
                            ? MPI_Win_flush_local_all.call(handle)
                            : MPI_Win_flush_all.call(handle));
            window.outstanding.completeAll(call, issued);
        }
    }

    static void sync(MemoryWindow<?> window) {
        try (Call call = enter()) {
            long handle = window.handle(call);
            window.epochs.checkAnyLocked();
            check(MPI_Win_sync.call(handle));
        }
    }
}
