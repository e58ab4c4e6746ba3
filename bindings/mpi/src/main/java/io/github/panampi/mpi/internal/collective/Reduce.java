package io.github.panampi.mpi.internal.collective;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Reductions;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Buffers;
import io.github.panampi.mpi.internal.core.Features;
import io.github.panampi.mpi.internal.core.Sentinels;
import io.github.panampi.mpi.internal.datatype.Datatypes;
import io.github.panampi.mpi.internal.faults.Fault;
import io.github.panampi.mpi.internal.op.NarrowArithmetic;
import io.github.panampi.mpi.internal.op.OpFunction;
import io.github.panampi.mpi.internal.op.Operands;
import io.github.panampi.mpi.internal.op.PredefinedOp;
import io.github.panampi.mpi.internal.op.ReductionChunks;
import io.github.panampi.mpi.internal.op.ReductionOp;
import io.github.panampi.mpi.internal.vendor.DeviceLimits;
import io.github.panampi.raw.neutral.Calls;
import io.github.panampi.raw.neutral.Forms;
import io.github.panampi.raw.neutral.Forms.Kind;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The work behind {@link Reductions}, which take buffers as plain elements. A null result is in place. Below the checks, {@code MemorySegment.NULL} stands
 * for data that this rank does not give, or a result that it does not get.
 */
public final class Reduce {
    private static final MemorySegment NONE = MemorySegment.NULL;

    private Reduce() {}

    /** Reduces to all ranks, or scans. */
    public static <R> R toEach(
            Form<R> form,
            Communicator comm,
            ReductionKind kind,
            Buf<?> dataBuf,
            @Nullable Region<?> into,
            ReductionOp op) {
        Region<?> data = elements(dataBuf);
        Region<?> result = into == null ? null : into.elements();
        if (result == null) {
            comm.requireIntra("An operation in place");
        } else {
            Buffers.checkPieces(data, result, 1);
        }
        try (Call call = enter()) {
            Operands operands = Operands.of(op, data.type(), comm);
            Frame frame = form.frame(call);
            MemorySegment from;
            MemorySegment to;
            if (kind == ReductionKind.EXCLUSIVE_SCAN && comm.rank() == 0) {
                from = frame.in(data, operands);
                to = NONE;
            } else {
                from = result == null ? Sentinels.IN_PLACE : frame.in(data, operands);
                to = result == null ? frame.inOut(data, operands) : frame.out(result, operands);
            }
            return run(call, form, comm, kind, from, to, data.count(), data.type(), op.unit(Region.of(dataBuf)), op, 0);
        }
    }

    public static <R> R toRoot(
            Form<R> form, Communicator comm, Buf<?> dataBuf, @Nullable Buf<?> resultBuf, ReductionOp op, int root) {
        Region<?> data = elements(dataBuf);
        Region<?> result = comm.isRoot(root) ? elements(Buffers.atRoot(resultBuf)) : null;
        boolean gives = RootArguments.ownPiece(comm, data, root) != null;
        if (result != null && gives) {
            Buffers.checkPieces(data, result, 1);
        }
        Region<?> shape = result == null ? data : result;
        try (Call call = enter()) {
            Operands operands = Operands.of(op, shape.type(), comm);
            Frame frame = form.frame(call);
            MemorySegment from = gives ? frame.in(data, operands) : NONE;
            MemorySegment to = result == null ? NONE : frame.out(result, operands);
            return run(
                    call,
                    form,
                    comm,
                    ReductionKind.TO_ROOT,
                    from,
                    to,
                    shape.count(),
                    shape.type(),
                    op.unit(Region.of(dataBuf)),
                    op,
                    comm.root(root));
        }
    }

    public static <R> R toRootInPlace(Form<R> form, Communicator comm, Buf<?> buf, ReductionOp op, int root) {
        if (!RootArguments.inPlace(comm, root)) {
            return toRoot(form, comm, buf, null, op, root);
        }
        Region<?> data = elements(buf);
        try (Call call = enter()) {
            Operands operands = Operands.of(op, data.type(), comm);
            MemorySegment to = form.frame(call).inOut(data, operands);
            MemorySegment from = Sentinels.IN_PLACE;
            if (root != 0 && form.kind == Kind.BLOCKING && Fault.IN_PLACE_REDUCE_CRASHES.present()) {
                data.requireHost("On this library, a reduction in place to another root than 0");
                long bytes = operands == null ? data.dataSize() : operands.nativeSize(data.dataSize());
                from = call.temporary(bytes);
                MemorySegment.copy(to, 0, from, 0, bytes);
            }
            return run(
                    call,
                    form,
                    comm,
                    ReductionKind.TO_ROOT,
                    from,
                    to,
                    data.count(),
                    data.type(),
                    op.unit(Region.of(buf)),
                    op,
                    root);
        }
    }

    public static <R> R scatter(
            Form<R> form, Communicator comm, Buf<?> piecesBuf, @Nullable Region<?> into, ReductionOp op) {
        Region<?> pieces = elements(piecesBuf);
        Region<?> result = into == null ? null : into.elements();
        long unit = op.unit(Region.of(piecesBuf));
        if (result == null) {
            comm.requireIntra("An operation in place");
        } else {
            Buffers.checkPieces(result, pieces, comm.size());
        }
        long each = Buffers.pieceCount(pieces, comm.size());
        if (each % unit != 0) {
            throw refuse("The buffer " + piecesBuf + " does not divide evenly among " + comm.size() + " ranks");
        }
        Buffers.checkCount(pieces.count());
        try (Call call = enter()) {
            Operands operands = Operands.of(op, pieces.type(), comm);
            Frame frame = form.frame(call);
            MemorySegment from = result == null ? Sentinels.IN_PLACE : frame.in(pieces, operands);
            MemorySegment to = result == null ? frame.inOut(pieces, operands) : frame.out(result, operands);
            return run(call, form, comm, ReductionKind.SCATTER, from, to, each, pieces.type(), unit, op, 0);
        }
    }

    public static <R> R scatterVarying(
            Form<R> form, Communicator comm, PieceLayout<?> given, @Nullable Region<?> into, ReductionOp op) {
        if (!given.consecutive()) {
            throw refuse("The pieces of a reduction must follow each other from the start of their buffer");
        }
        PieceLayout<?> pieces = given.elements();
        Region<?> data = pieces.toSend(comm.size());
        Region<?> result = into == null ? null : into.elements();
        if (result == null) {
            comm.requireIntra("An operation in place");
        } else {
            Buffers.checkSizes(pieces.piece(comm.rank()), result, 1);
            Buffers.checkApart(data, result);
        }
        boolean large = Buffers.checkCount(data.count());
        try (Call call = enter()) {
            Operands operands = Operands.of(op, data.type(), comm);
            long on = comm.handle(call);
            Frame frame = form.frame(call);
            MemorySegment from = result == null ? Sentinels.IN_PLACE : frame.in(data, operands);
            MemorySegment to = result == null ? frame.inOut(data, operands) : frame.out(result, operands);
            op.announce(data.type(), -1);
            checkDevice(frame, form, op, data.type(), data.count());
            DeviceLimits.check(frame.deviceBuffer(), "a reduction into pieces of varying sizes");
            if (!op.isBuiltIn(data.type())) {
                UserOpReduction envelopes =
                        UserOpReduction.carriedBy(frame, op, data.type(), op.unit(given.span()), from, to);
                return form.finish(call, frame, envelopes.scatterVarying(call, form, comm, pieces));
            }
            PredefinedOp builtIn = op.builtInFor(data.type());
            long type = datatype(operands, data.type());
            long handle = NarrowArithmetic.handle(builtIn, data.type(), data.count());
            long counts = pieces.itemCounts(frame, large);
            long info = form.info(call);
            int code =
                    Forms.MPI_Reduce_scatter(form.kind, large, from, to, counts, type, handle, on, info, call.word());
            return form.finish(call, frame, code);
        }
    }

    /** Reduces memory of the form's frame. The root is as the library spells it. */
    static <R> R run(
            Call call,
            Form<R> form,
            Communicator comm,
            ReductionKind kind,
            MemorySegment from,
            MemorySegment to,
            long count,
            Type<?> type,
            long unit,
            ReductionOp op,
            int at) {
        long on = comm.handle(call);
        if (kind == ReductionKind.SCAN || kind == ReductionKind.EXCLUSIVE_SCAN) {
            comm.requireIntra("A scan");
        }
        Frame frame = form.frame(call);
        op.announce(type, count);
        long given = kind == ReductionKind.SCATTER ? count * comm.size() : count;
        checkDevice(frame, form, op, type, given);
        if (!op.isBuiltIn(type)) {
            boolean blockingToAll = form.kind == Kind.BLOCKING && kind == ReductionKind.TO_ALL;
            long bytes = count * type.dataSize();
            if (blockingToAll && ShortAllReduce.pays(comm, bytes)) {
                ShortAllReduce.run(call, comm, op.functionFor(type), type, (int) count, from, to);
                return form.finish(call, frame, 0);
            }
            if (blockingToAll && LongAllReduce.pays(comm, bytes)) {
                return form.finish(
                        call, frame, LongAllReduce.run(call, comm, op.functionFor(type), type, count, unit, from, to));
            }
            UserOpReduction envelopes = UserOpReduction.carriedBy(frame, op, type, unit, from, to);
            return form.finish(call, frame, envelopes.reduce(call, form, comm, kind, count, at));
        }
        PredefinedOp builtIn = op.builtInFor(type);
        long datatype = datatype(Operands.of(op, type, comm), type);
        long handle = NarrowArithmetic.handle(builtIn, type, given);
        // The first rank has no result, but the library may use its buffer.
        MemorySegment into = kind == ReductionKind.EXCLUSIVE_SCAN && to.equals(NONE)
                ? frame.temporary(count * type.layout().byteSize())
                : to;
        if (count > Integer.MAX_VALUE
                && needsChunks(form.kind == Kind.BLOCKING && kind != ReductionKind.SCATTER, builtIn, type)) {
            int code = 0;
            for (long done = 0, length; code == 0 && done < count; done += length) {
                length = ReductionChunks.length(done, count, 1);
                long offset = done * type.layout().byteSize();
                code = kind.invoke(
                        call,
                        form,
                        ReductionChunks.from(from, offset),
                        ReductionChunks.from(into, offset),
                        length,
                        datatype,
                        handle,
                        at,
                        on);
            }
            return form.finish(call, frame, code);
        }
        return form.finish(call, frame, kind.invoke(call, form, from, into, count, datatype, handle, at, on));
    }

    /** Refuses device memory, once it has been passed, where a function of Java's or of the host's would combine it. */
    private static void checkDevice(Frame frame, Form<?> form, ReductionOp op, Type<?> type, long count) {
        Region<?> buffer = frame.deviceBuffer();
        if (buffer != null) {
            if (!op.isBuiltIn(type) || !NarrowArithmetic.trusted(op.builtInFor(type), type, count)) {
                buffer.requireHost("A reduction of " + type + " elements by " + op);
            }
            if (form.kind != Kind.BLOCKING) {
                DeviceLimits.check(buffer, "a nonblocking or persistent reduction");
            }
        }
    }

    private static long datatype(@Nullable Operands operands, Type<?> type) {
        return operands == null ? Datatypes.of(type) : operands.datatype();
    }

    private static boolean needsChunks(boolean possible, PredefinedOp builtIn, Type<?> type) {
        if (possible) {
            return !Features.has(Feature.LARGE_COUNTS) || !NarrowArithmetic.trusted(builtIn, type, Long.MAX_VALUE);
        }
        Features.require(Feature.LARGE_COUNTS);
        NarrowArithmetic.requireTrusted(builtIn, type, Long.MAX_VALUE);
        return false;
    }

    private static Region<?> elements(Buf<?> buf) {
        return Region.of(buf).elements();
    }

    /** Combines two buffers of this rank. */
    public static void locally(Buf<?> leftBuf, Buf<?> rightBuf, ReductionOp op) {
        Region<?> left = elements(leftBuf);
        Region<?> right = elements(rightBuf);
        Buffers.checkPieces(left, right, 1);
        Type<?> type = left.type();
        try (Call call = enter()) {
            Operands operands = Operands.of(op, type, null);
            // Java code works on addresses, which the linker does not guard.
            Frame frame = op.isBuiltIn(type) ? call : call.lastingFrame();
            MemorySegment in = frame.in(left, operands);
            MemorySegment inOut = frame.inOut(right, operands);
            checkDevice(frame, Form.BLOCKING, op, type, left.count());
            DeviceLimits.check(frame.deviceBuffer(), "a local reduction");
            long done = 0;
            do {
                long length = ReductionChunks.length(done, left.count(), op.unit(Region.of(leftBuf)));
                long offset = done * (op.isBuiltIn(type) ? type.layout().byteSize() : type.dataSize());
                if (op.isBuiltIn(type)) {
                    PredefinedOp builtIn = op.builtInFor(type);
                    long handle = NarrowArithmetic.handle(builtIn, type, length);
                    check(Calls.MPI_Reduce_local.call(
                            ReductionChunks.from(in, offset),
                            ReductionChunks.from(inOut, offset),
                            length,
                            datatype(operands, type),
                            handle));
                } else {
                    try (var _ = OpFunction.keptOutOfMpi()) {
                        op.functionFor(type)
                                .combine(type, in.address() + offset, inOut.address() + offset, (int) length);
                    }
                }
                done += length;
            } while (done < left.count());
            frame.copyBack();
        }
    }
}
