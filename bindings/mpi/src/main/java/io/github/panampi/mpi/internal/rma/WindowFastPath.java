package io.github.panampi.mpi.internal.rma;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.p2p.FastPath.LANE;

import io.github.panampi.lifecycle.memory.SegmentRegion;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.internal.datatype.Datatypes;
import io.github.panampi.mpi.internal.p2p.FastPath;
import io.github.panampi.mpi.internal.rma.WindowAccess.Kind;
import io.github.panampi.raw.neutral.Calls.MPI_Get;
import io.github.panampi.raw.neutral.Calls.MPI_Put;
import io.github.panampi.raw.neutral.Calls.MPI_Win_flush;

/**
 * A window's put, get and flush in the manner of {@link FastPath}, for memory that needs no copy. No other thread makes
 * calls while the lane is open, so these leave out the monitor of {@link PendingAccesses}.
 */
public final class WindowFastPath {
    private WindowFastPath() {}

    public static void put(WindowAccess to, Buf<?> buf, int rank, long index) {
        if (!(buf instanceof SegmentRegion<?> data && direct(to, data, false, rank, index))) {
            putByLibrary(to, buf, rank, index);
        }
    }

    public static void get(WindowAccess from, Buf<?> buf, int rank, long index) {
        if (!(buf instanceof SegmentRegion<?> into && direct(from, into, true, rank, index))) {
            getByLibrary(from, buf, rank, index);
        }
    }

    /** Moves numbers by {@link DirectAccess}, and tells whether it could. Whatever is wrong is left to the general form. */
    private static boolean direct(WindowAccess transfers, SegmentRegion<?> local, boolean gets, int rank, long index) {
        if (!LANE.enter()) {
            return false;
        }
        try {
            long address = transfers.directAddress(local, rank, index);
            if (address == 0) {
                return false;
            }
            if (gets) {
                return transfers.window.direct.get(local, rank, address);
            }
            local.copyTo(address, local.dataSize());
            return true;
        } finally {
            LANE.leaveEmptyHanded();
        }
    }

    private static void putByLibrary(WindowAccess to, Buf<?> buf, int rank, long index) {
        if (!(buf instanceof SegmentRegion<?> data && enter(to, data, rank))) {
            to.start(Kind.PUT, buf, null, rank, index, null);
            return;
        }
        try {
            long handle = admit(to, data, false, rank, index);
            long type = Datatypes.of(data.type());
            check(MPI_Put.call(LANE.in(data), data.count(), type, rank, index, data.count(), type, handle));
            started(to.window, rank);
        } finally {
            LANE.leave();
        }
    }

    private static void getByLibrary(WindowAccess from, Buf<?> buf, int rank, long index) {
        if (!(buf instanceof SegmentRegion<?> into && enter(from, into, rank))) {
            from.start(Kind.GET, null, buf, rank, index, null);
            return;
        }
        try {
            long handle = admit(from, into, true, rank, index);
            long type = Datatypes.of(into.type());
            check(MPI_Get.call(LANE.out(into), into.count(), type, rank, index, into.count(), type, handle));
            started(from.window, rank);
        } finally {
            LANE.leave();
        }
    }

    private static boolean enter(WindowAccess transfers, SegmentRegion<?> local, int rank) {
        return transfers.plain()
                && local.simple()
                && local.lasting()
                && local.count() > 0
                && rank != Comm.PROC_NULL
                && LANE.enter();
    }

    /** Checks an operation, holds its memory until it is complete, and returns the window's handle. */
    private static long admit(WindowAccess transfers, SegmentRegion<?> local, boolean written, int rank, long index) {
        MemoryWindow<?> window = transfers.window;
        long handle = window.handleOnLane();
        transfers.checkTarget(local, rank, index);
        var _ = window.outstanding.holds(rank).hold(local, written, window.lifetime());
        return handle;
    }

    private static void started(MemoryWindow<?> window, int rank) {
        window.outstanding.started(rank, null);
        window.epochs.noteAccess();
    }

    public static void flush(MemoryWindow<?> window, int rank) {
        if (rank == Comm.PROC_NULL || !flushOnLane(window, rank)) {
            WindowFlush.flush(window, rank, false);
        }
    }

    private static boolean flushOnLane(MemoryWindow<?> window, int rank) {
        if (!LANE.enter()) {
            return false;
        }
        try {
            long handle = window.handleOnLane();
            window.epochs.checkLocked(rank);
            return window.direct.flush(rank) || flushByLibrary(window, rank, handle);
        } finally {
            LANE.leaveEmptyHanded();
        }
    }

    private static boolean flushByLibrary(MemoryWindow<?> window, int rank, long handle) {
        if (window.outstanding.hasCopies(rank)) {
            return false;
        }
        long issued = window.outstanding.issued();
        check(MPI_Win_flush.call(rank, handle));
        window.outstanding.letGo(rank, issued);
        return true;
    }
}
