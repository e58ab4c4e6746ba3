package io.github.panampi.mpi.internal.rma;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_TYPE_SHARED;
import static io.github.panampi.raw.neutral.Constants.MPI_INFO_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.LaneMemory;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.SegmentRegion;
import io.github.panampi.mpi.Window.Flavor;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.core.Turns;
import io.github.panampi.mpi.internal.faults.Fault;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_free;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_size;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_split_type;
import io.github.panampi.raw.neutral.Calls.PMPI_Get_version;
import io.github.panampi.raw.neutral.Calls.PMPI_Win_shared_query;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Puts and gets by stores and loads, under a lock on a rank whose part of the window the library has mapped into this process.
 * Only the thread on the lane makes them.
 */
final class DirectAccess {
    /** A tool must see each call. */
    private static final boolean WATCHED = RUNTIME.interposed()
            || RUNTIME.wrapped("MPI_Win_allocate")
            || RUNTIME.wrapped("MPI_Put")
            || RUNTIME.wrapped("MPI_Get")
            || RUNTIME.wrapped("MPI_Win_flush");

    /** A loop that polls with a get and a flush must still let the library serve other ranks. */
    private static final int FLUSHES_BETWEEN_CALLS = 64;

    private static final int NOBODY = -1;

    /** Where each rank's part lies, or 0. */
    private final long[] bases;

    /** Whether the library has an operation on each rank that only its own flush completes. */
    private final boolean[] libraryBusy;

    private int flushes;

    /** One short get into an array, which must not change before the get is complete. */
    private final MemorySegment fetched = Arena.ofAuto().allocate(LaneMemory.SHORT_ARRAY);

    private final long fetchedAddress = fetched.address();
    private @Nullable SegmentRegion<?> fetchedFor;
    private int fetchedFrom = NOBODY;

    DirectAccess(long window, boolean shared, Flavor flavor, long[] counts, long unit) {
        bases = new long[counts.length];
        libraryBusy = new boolean[counts.length];
        try (Call call = Native.enter()) {
            if (!WATCHED && (shared || (flavor == Flavor.ALLOCATED && mayAskOfAnyWindow(call)))) {
                long size = call.alloc(Long.BYTES);
                long base = call.alloc(Long.BYTES);
                for (int rank = 0;
                        rank < counts.length && PMPI_Win_shared_query.call(window, rank, size, call.word(), base) == 0;
                        rank++) {
                    bases[rank] = Mem.getLong(size) >= counts[rank] * unit ? Mem.getLong(base) : 0;
                }
            }
        }
    }

    /** Tells all ranks alike whether an allocated window must be made as a shared one, to be reached in this way. */
    static boolean needsSharedWindow(Call call, Communicator comm) {
        if (!Fault.ALLOCATED_WINDOW_HIDDEN.present() || Turns.any(call, comm.handle(call), WATCHED)) {
            return false;
        }
        long host = call.alloc(Handles.SIZE);
        check(PMPI_Comm_split_type.call(comm.handle(call), MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, host));
        check(PMPI_Comm_size.call(Handles.read(host), call.word()));
        boolean oneHost = Mem.getInt(call.word()) == comm.size();
        check(PMPI_Comm_free.call(host));
        return oneHost;
    }

    /** Before MPI 4.1, only a shared window may be asked where its parts lie. */
    private static boolean mayAskOfAnyWindow(Call call) {
        long minor = call.alloc(Integer.BYTES);
        check(PMPI_Get_version.call(call.word(), minor));
        return 10 * Mem.getInt(call.word()) + Mem.getInt(minor) >= 41;
    }

    /** Returns the address of a rank's part, or 0 if the library must reach it. */
    long base(int rank) {
        return bases[rank];
    }

    /** Loads a buffer's values, and tells whether it could. Those for an array wait for the flush. */
    boolean get(SegmentRegion<?> into, int rank, long address) {
        into.checkWritable();
        if (into.inPlace()) {
            into.copyFrom(address, into.dataSize());
            return true;
        }
        if (!into.simple() || fetchedFrom != NOBODY) {
            return false;
        }
        Mem.copy(address, fetchedAddress, into.dataSize());
        remember(into);
        fetchedFrom = rank;
        return true;
    }

    @SuppressWarnings("ReferenceEquality") // Storing a reference may cost a fence in the collector's barrier.
    private void remember(SegmentRegion<?> into) {
        if (fetchedFor != into) {
            fetchedFor = into;
        }
    }

    /** Notes that the library has been given an operation on a rank. */
    void leaveToLibrary(int rank) {
        libraryBusy[rank] = true;
    }

    /** Completes the loads and stores on a rank. Tells whether that is all, or the library must flush too. */
    boolean flush(int rank) {
        if (bases[rank] == 0) {
            return false;
        }
        deliver(rank);
        VarHandle.fullFence();
        if (libraryBusy[rank] || ++flushes % FLUSHES_BETWEEN_CALLS == 0) {
            libraryBusy[rank] = false;
            return false;
        }
        return true;
    }

    private void deliver(int rank) {
        SegmentRegion<?> into = fetchedFor;
        if (fetchedFrom == rank && into != null) {
            fetchedFrom = NOBODY;
            into.copyFrom(fetchedAddress, into.dataSize());
        }
    }

    /** Follows any other completion of the operations on a rank. */
    void complete(int rank) {
        deliver(rank);
        if (fetchedFrom == NOBODY) {
            fetchedFor = null;
        }
    }

    /** Follows any other completion of the operations on all ranks. */
    void completeAll() {
        complete(fetchedFrom == NOBODY ? 0 : fetchedFrom);
    }
}
