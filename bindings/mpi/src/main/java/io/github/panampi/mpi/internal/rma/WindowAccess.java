package io.github.panampi.mpi.internal.rma;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Calls.PMPI_Wait;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Holds;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.lifecycle.memory.SegmentRegion;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.RemoteAccess;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Synchronization;
import io.github.panampi.mpi.Window;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.datatype.Datatypes;
import io.github.panampi.mpi.internal.datatype.DerivedType;
import io.github.panampi.mpi.internal.datatype.PackedType;
import io.github.panampi.mpi.internal.datatype.TargetLayout;
import io.github.panampi.mpi.internal.op.NarrowArithmetic;
import io.github.panampi.mpi.internal.op.Operands;
import io.github.panampi.mpi.internal.op.PredefinedOp;
import io.github.panampi.mpi.internal.op.ReductionOp;
import io.github.panampi.mpi.internal.request.NativeRequest;
import io.github.panampi.mpi.internal.vendor.DeviceLimits;
import io.github.panampi.mpi.internal.vendor.OpenMpi4Windows;
import io.github.panampi.raw.neutral.Calls.MPI_Compare_and_swap;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks and starts a window's operations, on plain elements at the target or on items of one datatype. */
public final class WindowAccess implements RemoteAccess {
    public enum Kind {
        PUT,
        GET,
        ACCUMULATE,
        GET_ACCUMULATE,
        FETCH_AND_OP
    }

    final MemoryWindow<?> window;
    private final @Nullable DerivedType pattern;

    WindowAccess(MemoryWindow<?> window, @Nullable DerivedType pattern) {
        this.window = window;
        this.pattern = pattern;
    }

    /** Tells whether the target has no datatype, and its bounds can be checked without a call of the library. */
    boolean plain() {
        return pattern == null && window.flavor() != Window.Flavor.DYNAMIC;
    }

    /** Returns where {@link DirectAccess} finds the numbers at an index of a rank, or 0 unless all is well with that. */
    @SuppressWarnings("ReferenceEquality") // There is one instance of each primitive type.
    long directAddress(SegmentRegion<?> local, int rank, long index) {
        window.handleOnLane();
        if (pattern != null || !window.epochs.isLocked(rank)) {
            return 0;
        }
        long base = window.direct.base(rank);
        long count = window.countOf(rank);
        Type<?> type = local.type();
        boolean fits = index >= 0 && index <= count && local.dataSize() <= (count - index) * window.unit;
        return base != 0 && fits && (type == window.type || window.type == Type.BYTE) && type.isPrimitive()
                ? base + index * window.unit
                : 0;
    }

    public Synchronization lockedAt(int rank) {
        if (rank != Comm.PROC_NULL) {
            window.checkOpen();
            window.epochs.checkLocked(rank);
        }
        return window;
    }

    public void start(
            Kind kind, @Nullable Buf<?> data, @Nullable Buf<?> result, int rank, long index, @Nullable ReductionOp op) {
        try (Call call = enter()) {
            long handle = window.handle(call);
            if (rank != Comm.PROC_NULL) {
                issue(call, handle, kind, data, result, rank, index, op, 0);
            }
        }
    }

    public Request request(
            Kind kind, @Nullable Buf<?> data, @Nullable Buf<?> result, int rank, long index, @Nullable ReductionOp op) {
        try (Call call = enter()) {
            long handle = window.handle(call);
            long request = call.alloc(Handles.SIZE);
            lockedAt(rank);
            long[] earlier =
                    rank == Comm.PROC_NULL ? null : issue(call, handle, kind, data, result, rank, index, op, request);
            if (earlier == null) {
                return window.requests.ofNothing(call);
            }
            return window.requests.started(call, NativeRequest.Kind.ONE_SIDED, request, _ -> awaitAll(earlier));
        }
    }

    /** Ends the requests of an operation's other calls, which were started before the one that has completed. */
    private static void awaitAll(long[] requests) {
        for (long request : requests) {
            try (Call call = enter()) {
                check(PMPI_Wait.call(Native.handles(call, request), NativeStatus.alloc(call, 1)));
            }
        }
    }

    /**
     * Starts an operation, with a request unless that address is 0. Returns the further requests of one that took several
     * calls, or null if there was nothing to move.
     */
    private long @Nullable [] issue(
            Call call,
            long handle,
            Kind kind,
            @Nullable Buf<?> dataBuf,
            @Nullable Buf<?> resultBuf,
            int rank,
            long index,
            @Nullable ReductionOp op,
            long request) {
        boolean fetches = kind != Kind.PUT && kind != Kind.ACCUMULATE;
        boolean combines = kind != Kind.PUT && kind != Kind.GET;
        boolean sends = kind != Kind.GET && !(fetches && Op.NO_OP.equals(op));
        Region<?> result = fetches ? region(resultBuf, kind) : null;
        Region<?> data = sends ? region(dataBuf, kind) : null;
        Region<?> local = Objects.requireNonNull(result == null ? data : result);
        if (data != null && result != null) {
            checkAlike(data, result);
        }
        if (kind == Kind.FETCH_AND_OP) {
            checkSingle(local);
            checkSingle(data == null ? local : data);
        }
        if (combines || request != 0) {
            checkOnHost(combines ? "an accumulate" : "a put or a get with a request", data, result);
        }
        long count = checkTarget(local, rank, index);
        if (count == 0) {
            return null;
        }
        checkOpen(call, dataBuf);
        checkOpen(call, resultBuf);
        PredefinedOp builtIn = combines ? operation(Objects.requireNonNull(op, "op"), fetches, local) : null;
        Operands operands = op == null || !combines ? null : Operands.inWindow(op, element(local));
        PendingAccesses outstanding = window.outstanding;
        long[] earlier;
        synchronized (outstanding) {
            Holds holds = request == 0 && operands == null ? outstanding.holds(rank) : null;
            MemorySegment keptFrom = data == null ? MemorySegment.NULL : inPlace(holds, data, false);
            MemorySegment keptTo = result == null ? MemorySegment.NULL : inPlace(holds, result, true);
            MemorySegment from =
                    keptFrom == null ? call.lastingFrame().in(Objects.requireNonNull(data), operands) : keptFrom;
            MemorySegment to = keptTo == null ? call.lastingFrame().out(local, operands) : keptTo;
            TargetLayout layout = pattern == null ? TargetLayout.of(element(local)) : pattern.target(call);
            earlier = new RemoteCall(kind, window, handle, rank, builtIn, local.element(), from, to)
                    .start(call, layout, count, index, request);
            if (request == 0) {
                outstanding.started(rank, keptFrom == null || keptTo == null ? call.handOverFrame() : null);
            }
        }
        window.epochs.noteAccess();
        return earlier;
    }

    private void checkOnHost(String operation, @Nullable Region<?> first, @Nullable Region<?> second) {
        DeviceLimits.check(first, operation);
        DeviceLimits.check(second, operation);
        if (window.onlyMoves) {
            throw DeviceLimits.refusal(operation, "a window in device memory");
        }
    }

    private static void checkOpen(Call call, @Nullable Buf<?> buf) {
        if (buf != null) {
            PackedType.checkOpen(call, Region.of(buf));
        }
    }

    /** Accumulates get their elements side by side, under the predefined datatype that their operation applies to. */
    private static Region<?> region(@Nullable Buf<?> buf, Kind kind) {
        Region<?> region = Region.of(Objects.requireNonNull(buf, "buffer"));
        return kind == Kind.PUT || kind == Kind.GET ? region : region.elements();
    }

    private @Nullable MemorySegment inPlace(@Nullable Holds holds, Region<?> buffer, boolean written) {
        return holds == null || !buffer.inPlace() ? null : holds.hold(buffer, written, window.lifetime());
    }

    public void swap(Buf<?> expectedBuf, Buf<?> valueBuf, Buf<?> resultBuf, int rank, long index) {
        Region<?> expected = Region.of(expectedBuf);
        Region<?> value = Region.of(valueBuf);
        Region<?> result = Region.of(resultBuf);
        checkSingle(expected);
        checkSingle(value);
        checkSingle(result);
        checkAlike(expected, result);
        checkAlike(value, result);
        checkOnHost("a compare-and-swap", expected, value);
        DeviceLimits.check(result, "a compare-and-swap");
        Type<?> type = result.type();
        if (!type.isPrimitive() || type.equals(Type.FLOAT) || type.equals(Type.DOUBLE)) {
            throw refuse("Only an integer or a boolean can be compared and swapped, not a " + type);
        }
        try (Call call = enter()) {
            long handle = window.handle(call);
            if (rank == Comm.PROC_NULL) {
                return;
            }
            checkTarget(result, rank, index);
            Frame frame = call.lastingFrame();
            synchronized (window.outstanding) {
                MemorySegment wanted = frame.in(expected);
                MemorySegment from = frame.in(value);
                MemorySegment to = frame.out(result);
                if (window.swapCrashes
                        && type.equals(Type.LONG)
                        && (rank == window.rank || window.flavor() == Window.Flavor.ALLOCATED)) {
                    OpenMpi4Windows.swapOwn(
                            window, index * window.unit, wanted.address(), from.address(), to.address());
                } else {
                    check(MPI_Compare_and_swap.call(from, wanted, to, Datatypes.of(type), rank, index, handle));
                }
                window.outstanding.started(rank, call.handOverFrame());
            }
            window.epochs.noteAccess();
        }
    }

    private PredefinedOp operation(ReductionOp op, boolean fetches, Region<?> local) {
        if (op.equals(Op.NO_OP) && !fetches) {
            throw refuse("Op.NO_OP is for the operations that fetch");
        }
        Type<?> element = element(local);
        if (pattern != null && !element.equals(pattern.shape().element())) {
            throw refuse("Cannot accumulate " + local + " into " + pattern);
        }
        PredefinedOp builtIn = op.oneSided(element);
        // The libraries accumulate only predefined datatypes, which leaves the pairs of MIN_LOC among records.
        if (!element.isPrimitive() && (pattern != null || PredefinedOp.pairedValue(element) == null)) {
            throw refuse(
                    "Only primitives, and pairs for MIN_LOC with no target datatype, can be accumulated: " + local);
        }
        NarrowArithmetic.requireTrusted(builtIn, element, 1);
        window.faults.checkPair(PredefinedOp.pairedValue(element));
        return builtIn;
    }

    /** Checks the epoch and the bounds of an operation for the library, and returns the number of items at the target. */
    long checkTarget(Region<?> local, int rank, long index) {
        window.epochs.checkAccess(window.checkRank(rank));
        window.direct.leaveToLibrary(rank);
        long bytes = local.dataSize();
        if (bytes == 0) {
            window.checkRange(rank, index, 0, 0, local);
            return 0;
        }
        if (pattern == null) {
            Type<?> element = element(local);
            if (!window.takesAnyType() && !element.equals(window.type)) {
                throw refuse("A window of " + window.type + " cannot take " + local);
            }
            long count = bytes / element.dataSize();
            window.checkRange(rank, index, 0, count * element.layout().byteSize(), local);
            return count;
        }
        Type<?> element = local.element();
        Type<?> wanted = pattern.shape().element();
        if (pattern.size() == 0
                || bytes % pattern.size() != 0
                || (element != null && wanted != null && !element.equals(wanted))) {
            throw refuse(local + " is not a whole number of items of " + pattern);
        }
        long count = bytes / pattern.size();
        if (!window.takesAnyType()
                && (!pattern.shape().picks(window.type) || (count > 1 && pattern.extent() % window.unit != 0))) {
            throw refuse(pattern + " does not pick whole elements from a window of " + window.type);
        }
        long reach = Math.multiplyExact(count - 1, pattern.extent());
        long low = Math.addExact(pattern.shape().low(), Math.min(reach, 0));
        window.checkRange(rank, index, low, Math.addExact(pattern.shape().high(), Math.max(reach, 0)), local);
        return count;
    }

    private static Type<?> element(Region<?> buffer) {
        Type<?> element = buffer.element();
        if (element == null) {
            throw refuse(buffer + " mixes element types, so it can only be put or got, through window.as(datatype)");
        }
        return element;
    }

    private static void checkAlike(Region<?> data, Region<?> result) {
        if (data.dataSize() != result.dataSize() || !Objects.equals(data.element(), result.element())) {
            throw refuse("The buffers differ in type or size: " + data + " and " + result);
        }
        if (data.overlaps(result)) {
            throw refuse("The buffer for what was there before overlaps another: use separate memory");
        }
    }

    private void checkSingle(Region<?> buffer) {
        if (pattern != null || buffer.item() != null || buffer.count() != 1) {
            throw refuse("This operation takes one element and no datatype, but was given " + buffer);
        }
    }
}
