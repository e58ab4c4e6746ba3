package io.github.panampi.mpi.internal.rma;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_ERRORS_RETURN;
import static io.github.panampi.raw.neutral.Constants.MPI_INT64_T;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Holds;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Window;
import io.github.panampi.mpi.Window.Flavor;
import io.github.panampi.mpi.internal.comm.CommRequests;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Hints;
import io.github.panampi.mpi.internal.core.Turns;
import io.github.panampi.mpi.internal.rma.MemoryWindow.Memory;
import io.github.panampi.mpi.internal.rma.WindowRoom.Claim;
import io.github.panampi.mpi.internal.vendor.DeviceLimits;
import io.github.panampi.raw.neutral.Calls.MPI_Win_allocate;
import io.github.panampi.raw.neutral.Calls.MPI_Win_allocate_shared;
import io.github.panampi.raw.neutral.Calls.MPI_Win_create;
import io.github.panampi.raw.neutral.Calls.MPI_Win_create_dynamic;
import io.github.panampi.raw.neutral.Calls.PMPI_Allgather;
import io.github.panampi.raw.neutral.Calls.PMPI_Allreduce;
import io.github.panampi.raw.neutral.Calls.PMPI_Win_allocate_shared;
import io.github.panampi.raw.neutral.Calls.PMPI_Win_free;
import io.github.panampi.raw.neutral.Calls.PMPI_Win_set_errhandler;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.Objects;

/** Makes windows. */
public final class WindowCreation {
    /** Ranks' parts may lie side by side in shared memory, where each should start on a cache line of its own. */
    private static final long GRAIN = 64;

    /** What each rank tells the others: its count, its unit, the most it could have, its host and the room there. */
    private static final int FACTS = 5;

    private WindowCreation() {}

    public static <A> Window<A> allocate(
            Comm ranks, Flavor flavor, Type<A> type, long count, Map<String, String> hints) {
        Communicator comm = parent(ranks);
        long unit = type.layout().byteSize();
        try (Call call = enter();
                Hints info = Hints.of(call, hints)) {
            long[] counts = agree(call, comm, type, count, true);
            long base = call.alloc(Long.BYTES);
            long cell = call.alloc(Handles.SIZE);
            long bytes = count * unit;
            WindowTurns turns = WindowTurns.of(call, comm);
            long on = comm.handle(call);
            boolean shared = flavor == Flavor.SHARED;
            if (shared) {
                turns.make(call, () -> MPI_Win_allocate_shared.call(bytes, unit, info.handle(), on, base, cell));
            } else {
                long whole = Math.ceilDiv(bytes, GRAIN) * GRAIN;
                // The library then makes the same window. It refuses on all ranks if its settings rule that out.
                shared = DirectAccess.needsSharedWindow(call, comm)
                        && turns.take(
                                        call,
                                        () -> PMPI_Win_allocate_shared.call(whole, unit, info.handle(), on, base, cell))
                                == 0;
                if (!shared) {
                    turns.make(call, () -> MPI_Win_allocate.call(whole, unit, info.handle(), on, base, cell));
                }
            }
            Arena arena = Arena.ofShared();
            Buf<A> local = view(Mem.getLong(base), type, count, arena);
            zero(call, comm, turns, local.segment(), cell);
            return new MemoryWindow<>(
                    made(cell), flavor, comm, turns, counts, new Memory<>(local, arena, new Holds(), null, shared));
        }
    }

    /** Zeroes a new window on all ranks, or frees it on all. No rank may write to another before this returns. */
    private static void zero(Call call, Communicator comm, WindowTurns turns, MemorySegment local, long cell) {
        boolean fits = WindowRoom.populate(local);
        if (fits) {
            local.fill((byte) 0);
        }
        MemorySegment own = MemorySegment.ofAddress(call.longs(fits ? -1 : comm.rank()));
        MemorySegment lacking = call.temporary(Long.BYTES);
        check(PMPI_Allreduce.call(own, lacking, 1, MPI_INT64_T, MPI_MAX, comm.handle(call)));
        if (lacking.get(JAVA_LONG, 0) >= 0) {
            turns.free(call, () -> PMPI_Win_free.call(cell));
            turns.end(call);
            throw WindowRoom.lacking((int) lacking.get(JAVA_LONG, 0), "it has filled up while the window was made");
        }
    }

    public static <A> Window<A> create(Comm ranks, Buf<A> local, Map<String, String> hints) {
        Communicator comm = parent(ranks);
        Holds holds = new Holds();
        Arena arena = Arena.ofShared();
        try (Call call = enter();
                Hints info = Hints.of(call, hints)) {
            MemorySegment base = exposed(Region.of(local), holds, arena.scope());
            long[] counts = agree(call, comm, local.type(), local.count(), false);
            long cell = call.alloc(Handles.SIZE);
            long unit = local.type().layout().byteSize();
            boolean onlyMoves = DeviceLimits.PRESENT
                    && Turns.any(call, comm.handle(call), Region.of(local).onDevice());
            WindowTurns turns = WindowTurns.of(call, comm);
            turns.make(
                    call,
                    () -> MPI_Win_create.call(base, base.byteSize(), unit, info.handle(), comm.handle(call), cell));
            MemoryWindow<A> window = new MemoryWindow<>(
                    made(cell), Flavor.CREATED, comm, turns, counts, new Memory<>(local, arena, holds, null, false));
            window.onlyMoves = onlyMoves;
            return window;
        } catch (RuntimeException e) {
            holds.release();
            throw e;
        }
    }

    public static Window<byte[]> dynamic(Comm ranks, Map<String, String> hints) {
        Communicator comm = parent(ranks);
        try (Call call = enter();
                Hints info = Hints.of(call, hints)) {
            long cell = call.alloc(Handles.SIZE);
            WindowTurns turns = WindowTurns.of(call, comm);
            turns.make(call, () -> MPI_Win_create_dynamic.call(info.handle(), comm.handle(call), cell));
            Memory<byte[]> memory = new Memory<>(
                    Buf.bytes(MemorySegment.NULL),
                    Arena.ofShared(),
                    new Holds(),
                    new Attachments(call, comm, turns),
                    false);
            return new MemoryWindow<>(made(cell), Flavor.DYNAMIC, comm, turns, new long[comm.size()], memory);
        }
    }

    /** Returns the program's memory for other ranks to work on, which is kept until the holds are released. */
    static MemorySegment exposed(Region<?> memory, Holds holds, MemorySegment.Scope windows) {
        if (memory.item() == null && memory.count() == 0) {
            return MemorySegment.NULL;
        }
        MemorySegment base = memory.item() == null ? holds.hold(memory, true, windows) : null;
        if (base == null) {
            throw refuse("A window needs aligned native memory without a datatype that cannot be freed under it, which "
                    + memory + " is not: allocate it from a Scope, or use Window.allocate");
        }
        return base;
    }

    static <A> Buf<A> view(long address, Type<A> type, long count, Arena arena) {
        long bytes = count * type.layout().byteSize();
        return Buf.of(MemorySegment.ofAddress(count == 0 ? 0 : address).reinterpret(bytes, arena, null), type);
    }

    /** Returns the handle at an address. A new window's errors would otherwise end the job. */
    static long made(long cell) {
        check(PMPI_Win_set_errhandler.call(Handles.read(cell), MPI_ERRORS_RETURN));
        return Handles.read(cell);
    }

    private static Communicator parent(Comm ranks) {
        Communicator comm = (Communicator) Objects.requireNonNull(ranks, "comm");
        comm.requireIntra("A window");
        CommRequests.awaitDuplication(comm);
        return comm;
    }

    /** Returns every rank's count. One rank's bad count or type is refused on all, and so is one host's lack of room. */
    private static long[] agree(Call call, Communicator comm, Type<?> type, long count, boolean allocating) {
        long unit = type.layout().byteSize();
        int size = comm.size();
        MemorySegment all = call.temporary((long) FACTS * Long.BYTES * size);
        MemorySegment own = MemorySegment.ofAddress(
                allocating
                        ? call.longs(count, unit, WindowRoom.hostMemory() / unit, WindowRoom.HOST, WindowRoom.free())
                        : call.longs(count, unit, count, 0, 0));
        check(PMPI_Allgather.call(own, FACTS, MPI_INT64_T, all, FACTS, MPI_INT64_T, comm.handle(call)));
        long[] counts = new long[size];
        Claim[] claims = new Claim[size];
        for (int rank = 0; rank < size; rank++) {
            long[] facts = all.asSlice((long) FACTS * Long.BYTES * rank, FACTS * Long.BYTES)
                    .toArray(JAVA_LONG);
            counts[rank] = facts[0];
            if (facts[1] != unit) {
                throw refuse("A window has one element type, but rank " + rank + " gave one of " + facts[1]
                        + " bytes where this rank gave " + type);
            }
            if (counts[rank] < 0 || counts[rank] > facts[2]) {
                throw refuse("Rank " + rank + " cannot have " + counts[rank] + " " + type + " elements in a window:"
                        + " the count is negative, or more than its host has memory for");
            }
            claims[rank] = new Claim(facts[3], counts[rank] * unit, facts[4]);
        }
        if (allocating) {
            WindowRoom.require(claims);
        }
        return counts;
    }
}
