package io.github.panampi.mpi.internal.rma;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.raw.neutral.Calls.MPI_Accumulate;
import static io.github.panampi.raw.neutral.Calls.MPI_Fetch_and_op;
import static io.github.panampi.raw.neutral.Calls.MPI_Get;
import static io.github.panampi.raw.neutral.Calls.MPI_Get_accumulate;
import static io.github.panampi.raw.neutral.Calls.MPI_Put;
import static io.github.panampi.raw.neutral.Calls.MPI_Raccumulate;
import static io.github.panampi.raw.neutral.Calls.MPI_Rget;
import static io.github.panampi.raw.neutral.Calls.MPI_Rget_accumulate;
import static io.github.panampi.raw.neutral.Calls.MPI_Rput;
import static io.github.panampi.raw.neutral.Calls.PMPI_Win_flush;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_SELF;
import static io.github.panampi.raw.neutral.Constants.MPI_PROC_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.datatype.Datatypes;
import io.github.panampi.mpi.internal.datatype.TargetLayout;
import io.github.panampi.mpi.internal.faults.Fault;
import io.github.panampi.mpi.internal.op.NarrowArithmetic;
import io.github.panampi.mpi.internal.op.PredefinedOp;
import io.github.panampi.mpi.internal.op.ReductionChunks;
import io.github.panampi.raw.neutral.Calls.PMPI_Isend;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.MemorySegment;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The native side of one operation on a window. It is one call where the library gets that right, and else one for each
 * block that it does.
 */
final class RemoteCall {
    private static final long[] NO_REQUESTS = {};

    private final WindowAccess.Kind kind;
    private final MemoryWindow<?> window;
    private final long handle;
    private final int rank;
    private final @Nullable PredefinedOp op;
    private final @Nullable Type<?> element;
    private final MemorySegment from;
    private final MemorySegment to;

    /**
     * Describes an operation.
     *
     * @param op null for a put or a get
     * @param element null for a put or a get of mixed elements
     * @param from the packed data to send, or {@code MemorySegment.NULL}
     * @param to the room for what is fetched, or {@code MemorySegment.NULL}
     */
    RemoteCall(
            WindowAccess.Kind kind,
            MemoryWindow<?> window,
            long handle,
            int rank,
            @Nullable PredefinedOp op,
            @Nullable Type<?> element,
            MemorySegment from,
            MemorySegment to) {
        this.kind = kind;
        this.window = window;
        this.handle = handle;
        this.rank = rank;
        this.op = op;
        this.element = element;
        this.from = from;
        this.to = to;
    }

    /**
     * Starts moving some items at an index of the target.
     *
     * @param request the address for the request of the last call, or 0 for none
     * @return the requests of the calls before it
     */
    long[] start(Call call, TargetLayout layout, long items, long index, long request) {
        Type<?> paired = op == null || element == null ? null : PredefinedOp.pairedValue(element);
        if (paired != null && element != null) {
            // A pair's predefined datatype has its padding, and the origin's copy has been given the same.
            long extent = element.layout().byteSize();
            long most = window.faults.most(element);
            return inBlocks(
                    TargetLayout.of(Type.BYTE),
                    items * extent,
                    PredefinedOp.pairOf(paired),
                    extent,
                    most,
                    index,
                    request);
        }
        Type<?> value = op == null ? layout.value : window.faults.accumulatedAs(op.isBitwise(), layout.value);
        long type = Datatypes.of(value);
        long count = items * layout.dataSize() / value.dataSize();
        long most = op == null
                ? Long.MAX_VALUE
                : Math.min(NarrowArithmetic.longestRight(op, value), window.faults.most(value));
        if (count <= most && layout.contiguous(items) && layout.start() % window.unit == 0) {
            run(0, count, type, index + layout.start() / window.unit, count, type, request);
        } else if (count <= most
                && (op == null || (value.equals(layout.value) && window.faults.accumulatesAcrossGaps()))) {
            acrossGaps(call, layout, items, count, type, index, request);
        } else {
            return inBlocks(layout, items, type, value.dataSize(), most, index, request);
        }
        return NO_REQUESTS;
    }

    /** Moves the values in one call, with a datatype for the target. */
    private void acrossGaps(
            Call call, TargetLayout layout, long items, long count, long type, long index, long request) {
        // The blocks of a put or a get may start inside the window's elements, so they cannot go one by one.
        boolean standIn = request != 0 && Fault.TARGET_GAPS_CRASH.present();
        synchronized (layout) {
            TargetLayout.Flat flat = layout.flat(call, items, window.unit);
            long start = index + flat.origin() / window.unit;
            run(0, count, type, start, items / flat.items(), flat.type().handle(), standIn ? 0 : request);
        }
        if (standIn || (request != 0 && to.address() != 0 && Fault.LOCAL_FLUSH_LOSES_GETS.present())) {
            check(PMPI_Win_flush.call(rank, handle));
        }
        if (standIn) {
            check(PMPI_Isend.call(MemorySegment.NULL, 0, MPI_BYTE, MPI_PROC_NULL, 0, MPI_COMM_SELF, request));
        }
    }

    /** Accumulates at most {@code most} values at a time. Each such block starts at a whole element of the window. */
    private long[] inBlocks(
            TargetLayout layout, long items, long type, long width, long most, long index, long request) {
        LongStream.Builder requests = LongStream.builder();
        long[] moved = {0};
        layout.forEachBlock(items, (offset, bytes) -> {
            for (long done = 0; done < bytes; ) {
                if (request != 0 && moved[0] > 0) {
                    requests.add(Handles.read(request));
                }
                long count = Math.min(most, (bytes - done) / width);
                run(moved[0], count, type, index + (offset + done) / window.unit, count, type, request);
                done += count * width;
                moved[0] += count * width;
            }
        });
        return requests.build().toArray();
    }

    /** Moves {@code count} values that start some bytes into the buffers, to or from items of the target. */
    private void run(long skipped, long count, long type, long index, long items, long itemType, long request) {
        MemorySegment in = skipped == 0 ? from : ReductionChunks.from(from, skipped);
        MemorySegment out = skipped == 0 ? to : ReductionChunks.from(to, skipped);
        long sent = from.address() == 0 ? 0 : count;
        long operation = op == null || element == null ? 0 : op.handle(element);
        // MPICH's fetch-and-op cuts a pair that has padding.
        boolean single = count == 1 && element != null && element.isPrimitive();
        check(
                switch (kind == WindowAccess.Kind.FETCH_AND_OP && !single ? WindowAccess.Kind.GET_ACCUMULATE : kind) {
                    case PUT ->
                        request == 0
                                ? MPI_Put.call(in, count, type, rank, index, items, itemType, handle)
                                : MPI_Rput.call(in, count, type, rank, index, items, itemType, handle, request);
                    case GET ->
                        request == 0
                                ? MPI_Get.call(out, count, type, rank, index, items, itemType, handle)
                                : MPI_Rget.call(out, count, type, rank, index, items, itemType, handle, request);
                    case ACCUMULATE ->
                        request == 0
                                ? MPI_Accumulate.call(in, count, type, rank, index, items, itemType, operation, handle)
                                : MPI_Raccumulate.call(
                                        in, count, type, rank, index, items, itemType, operation, handle, request);
                    case GET_ACCUMULATE ->
                        request == 0
                                ? MPI_Get_accumulate.call(
                                        in, sent, type, out, count, type, rank, index, items, itemType, operation,
                                        handle)
                                : MPI_Rget_accumulate.call(
                                        in, sent, type, out, count, type, rank, index, items, itemType, operation,
                                        handle, request);
                    case FETCH_AND_OP ->
                        MPI_Fetch_and_op.call(sent == 0 ? out : in, out, type, rank, index, operation, handle);
                });
    }
}
