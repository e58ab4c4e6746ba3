package io.github.panampi.mpi.internal.rma;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_INFO_NULL;
import static io.github.panampi.raw.neutral.Constants.MPI_INT64_T;
import static io.github.panampi.raw.neutral.Constants.MPI_LOCK_EXCLUSIVE;
import static io.github.panampi.raw.neutral.Constants.MPI_LOCK_SHARED;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Holds;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.vendor.DeviceLimits;
import io.github.panampi.raw.neutral.Calls.MPI_Win_attach;
import io.github.panampi.raw.neutral.Calls.MPI_Win_detach;
import io.github.panampi.raw.neutral.Calls.PMPI_Barrier;
import io.github.panampi.raw.neutral.Calls.PMPI_Get;
import io.github.panampi.raw.neutral.Calls.PMPI_Put;
import io.github.panampi.raw.neutral.Calls.PMPI_Win_allocate;
import io.github.panampi.raw.neutral.Calls.PMPI_Win_flush;
import io.github.panampi.raw.neutral.Calls.PMPI_Win_free;
import io.github.panampi.raw.neutral.Calls.PMPI_Win_lock;
import io.github.panampi.raw.neutral.Calls.PMPI_Win_unlock;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The memory that the ranks have attached to a dynamic window.
 *
 * <p>A library may take any address on trust, and a wrong one crashes the target. So each rank lists its memory in a
 * second window, and an origin reads a target's list once in an epoch, and again if it misses an address.
 */
final class Attachments {
    private static final int MOST = 1 << 16;

    private final long directory;
    private final int rank;
    private final TreeMap<Long, Attached> own = new TreeMap<>();
    /** For each rank, the start and the end of each attachment in rising order, or null if that must be read. */
    private final long[] @Nullable [] bounds;

    private record Attached(long bytes, Holds holds) {}

    Attachments(Call call, Communicator comm, WindowTurns turns) {
        rank = comm.rank();
        bounds = new long[comm.size()][];
        long cell = call.alloc(Handles.SIZE);
        long bytes = 2L * (MOST + Long.BYTES) * Long.BYTES;
        turns.make(
                call,
                () -> PMPI_Win_allocate.call(bytes, Long.BYTES, MPI_INFO_NULL, comm.handle(call), call.word(), cell));
        directory = WindowCreation.made(cell);
        publish();
        check(PMPI_Barrier.call(comm.handle(call)));
    }

    synchronized long attach(long window, Region<?> memory, MemorySegment.Scope lifetime) {
        DeviceLimits.check(memory, "a dynamic window's operations");
        Holds holds = new Holds();
        MemorySegment base = WindowCreation.exposed(memory, holds, lifetime);
        try {
            Map.Entry<Long, Attached> below = own.lowerEntry(base.address() + base.byteSize());
            if (base.byteSize() == 0 || (below != null && below.getKey() + below.getValue().bytes > base.address())) {
                throw refuse(memory + " is empty, or overlaps memory that is attached already");
            }
            if (own.size() == MOST) {
                throw refuse("A rank can attach at most " + MOST + " buffers to a window: attach larger ones");
            }
            check(MPI_Win_attach.call(window, base, base.byteSize()));
        } catch (RuntimeException e) {
            holds.release();
            throw e;
        }
        own.put(base.address(), new Attached(base.byteSize(), holds));
        publish();
        return base.address();
    }

    synchronized void detach(long window, Region<?> memory) {
        long address = memory.nativeAddress();
        Attached attached = own.get(address);
        if (attached == null) {
            throw refuse(memory + " is not attached to this window");
        }
        check(MPI_Win_detach.call(window, MemorySegment.ofAddress(address)));
        own.remove(address);
        publish();
        attached.holds.release();
    }

    private void publish() {
        long[] list = LongStream.concat(
                        LongStream.of(2L * own.size()),
                        own.entrySet().stream()
                                .flatMapToLong(
                                        each -> LongStream.of(each.getKey(), each.getKey() + each.getValue().bytes)))
                .toArray();
        try (Call call = enter()) {
            MemorySegment from = MemorySegment.ofAddress(call.longs(list));
            check(PMPI_Win_lock.call(MPI_LOCK_EXCLUSIVE, rank, 0, directory));
            check(PMPI_Put.call(from, list.length, MPI_INT64_T, rank, 0, list.length, MPI_INT64_T, directory));
            check(PMPI_Win_unlock.call(rank, directory));
        }
        bounds[rank] = null;
    }

    private long[] read(int peer) {
        try (Call call = enter()) {
            MemorySegment length = call.temporary(Long.BYTES);
            check(PMPI_Win_lock.call(MPI_LOCK_SHARED, peer, 0, directory));
            check(PMPI_Get.call(length, 1, MPI_INT64_T, peer, 0, 1, MPI_INT64_T, directory));
            check(PMPI_Win_flush.call(peer, directory));
            int count = (int) Mem.getLong(length.address());
            MemorySegment list = call.temporary((long) count * Long.BYTES);
            check(PMPI_Get.call(list, count, MPI_INT64_T, peer, 1, count, MPI_INT64_T, directory));
            check(PMPI_Win_unlock.call(peer, directory));
            return Mem.getLongs(list.address(), count);
        }
    }

    /** Tells whether some bytes lie within one of a rank's attachments. */
    synchronized boolean cover(int peer, long address, long bytes) {
        long[] known = bounds[peer];
        if (known != null && within(known, address, bytes)) {
            return true;
        }
        known = read(peer);
        bounds[peer] = known;
        return within(known, address, bytes);
    }

    private static boolean within(long[] list, long address, long bytes) {
        int low = 0;
        for (int high = list.length / 2; low < high; ) {
            int middle = (low + high) >>> 1;
            if (list[2 * middle] <= address) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low > 0 && bytes > 0 && bytes <= list[2 * low - 1] - address;
    }

    synchronized void forgetOthers() {
        Arrays.fill(bounds, null);
    }

    /** Follows the freeing of the dynamic window, on all ranks together. */
    synchronized void free(Call call, WindowTurns turns) {
        own.values().forEach(attached -> attached.holds.release());
        own.clear();
        turns.free(call, () -> PMPI_Win_free.call(Native.handles(call, directory)));
    }
}
