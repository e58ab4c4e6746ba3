package io.github.panampi.mpi.internal.collective;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;
import static io.github.panampi.raw.neutral.Constants.MPI_DATATYPE_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Buffers;
import io.github.panampi.mpi.internal.core.Sentinels;
import io.github.panampi.mpi.internal.datatype.NativeDatatype;
import io.github.panampi.mpi.internal.faults.Fault;
import io.github.panampi.mpi.internal.op.JavaOp;
import io.github.panampi.mpi.internal.op.OpFunction;
import io.github.panampi.mpi.internal.op.ReductionOp;
import io.github.panampi.raw.neutral.Calls;
import io.github.panampi.raw.neutral.Forms;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One reduction with a user's function, which may throw.
 *
 * <p>The library calls the function on whichever ranks it likes, and cannot be told of a failure: it would pass a wrong
 * value on. So the elements travel in envelopes whose header says whether they are spoilt. The mark reaches exactly the
 * ranks whose result depends on the failure, in every form of the operation and with no further message.
 *
 * <p>An envelope is one item of a datatype that no other reduction in flight uses, which is how the callback finds its
 * reduction. These objects are kept and used again.
 */
final class UserOpReduction extends Resource implements Frame.Rider {
    static final String RANKS_DIFFER = "The ranks differ in the buffers or the operation of a reduction";

    /** Where the header has the number of elements. */
    private static final int COUNT = 0;
    /** Where the header has the rank on which the function threw, or {@link #INTACT}. */
    private static final int SPOILER = 4;
    /** The size of the header, which keeps the elements aligned. */
    private static final int HEADER = 16;

    private static final int INTACT = -1;
    /** Whole envelopes then fill the cells through which MPICH reduces within a host. */
    private static final long PAYLOAD_BYTES = 4096 - HEADER;

    private static final List<UserOpReduction> ALL = new CopyOnWriteArrayList<>();
    private static final @Nullable JavaOp[] NATIVE_OPS = new JavaOp[2];

    private final AtomicBoolean busy = new AtomicBoolean();
    private volatile long datatype = MPI_DATATYPE_NULL;
    private long stride;

    private ReductionOp op = (ReductionOp) Op.SUM;
    private Type<?> type = Type.BYTE;
    /** How many elements must stay together. */
    private long unit;

    private int rank;
    private int capacity;
    private volatile @Nullable Throwable failure;

    private MemorySegment data = MemorySegment.NULL;
    private MemorySegment result = MemorySegment.NULL;
    private MemorySegment outgoing = MemorySegment.NULL;
    private MemorySegment incoming = MemorySegment.NULL;
    /** The counts of the pieces of the data. Each starts a new envelope, so that they can be scattered. */
    private long[] counts = new long[1];

    private int pieces;
    private long resultCount;

    private UserOpReduction() {
        super(RUNTIME, Release.LOCAL);
    }

    /** Returns envelopes that follow a frame's copies, and are free again when it ends. */
    static UserOpReduction carriedBy(
            Frame frame, ReductionOp op, Type<?> type, long unit, MemorySegment from, MemorySegment to) {
        op.functionFor(type);
        UserOpReduction taken = take();
        frame.carry(taken);
        taken.op = op;
        taken.type = type;
        taken.unit = unit;
        taken.data = from.equals(Sentinels.IN_PLACE) ? to : from;
        taken.result = to;
        return taken;
    }

    private static UserOpReduction take() {
        for (int i = 0; ; i++) {
            if (i >= ALL.size()) {
                ALL.add(new UserOpReduction());
            }
            if (ALL.get(i).busy.compareAndSet(false, true)) {
                return ALL.get(i);
            }
        }
    }

    /** Starts any reduction but a varying scatter, and returns the library's code. */
    int reduce(Call call, Form<?> form, Communicator comm, ReductionKind kind, long count, int at) {
        divide(kind == ReductionKind.SCATTER ? comm.size() : 1);
        Arrays.fill(counts, count);
        // The envelopes are a copy already, so the library need not make another.
        boolean inPlace = kind == ReductionKind.TO_ALL && !comm.isInter();
        fill(call, form, comm, count, kind == ReductionKind.SCATTER, inPlace);
        return kind.invoke(
                call,
                form,
                inPlace ? Sentinels.IN_PLACE : outgoing,
                incoming,
                envelopesFor(count),
                datatype,
                nativeOp(op),
                at,
                comm.handle(call));
    }

    /** Starts a reduction that scatters pieces of varying sizes, and returns the library's code. */
    int scatterVarying(Call call, Form<?> form, Communicator comm, PieceLayout<?> sizes) {
        divide(sizes.size());
        long numbers = Buffers.numbers(form.frame(call), pieces, false);
        for (int i = 0; i < pieces; i++) {
            counts[i] = sizes.count(i);
        }
        fill(call, form, comm, counts[comm.rank()], true, false);
        for (int i = 0; i < pieces; i++) {
            Buffers.put(numbers, i, envelopesFor(counts[i]), false);
        }
        long handle = nativeOp(op);
        long on = comm.handle(call);
        long info = form.info(call);
        return Forms.MPI_Reduce_scatter(
                form.kind, false, outgoing, incoming, numbers, datatype, handle, on, info, call.word());
    }

    private void divide(int number) {
        pieces = number;
        if (counts.length < number) {
            counts = new long[number];
        }
    }

    private void fill(Call call, Form<?> form, Communicator comm, long wanted, boolean scatters, boolean inPlace) {
        long longest = unit;
        for (int i = 0; i < pieces; i++) {
            longest = Math.max(longest, counts[i]);
        }
        // Neither group of an intercommunicator knows where the other cuts.
        long units = scatters && comm.isInter() ? 1 : Math.clamp(PAYLOAD_BYTES / size() / unit, 1, longest / unit);
        capacity = Math.toIntExact(units * unit);
        rank = comm.rank();
        resultCount = wanted;
        long envelopes = 0;
        for (int i = 0; i < pieces; i++) {
            envelopes += envelopesFor(counts[i]);
        }
        if (envelopes > Integer.MAX_VALUE) {
            throw refuse("There are too many elements for a reduction with a function: reduce them in slices");
        }
        resize(call, HEADER + Math.ceilDiv(capacity * size(), HEADER) * HEADER);
        outgoing = form.frame(call).temporary(envelopes * stride);
        incoming = inPlace ? outgoing : form.frame(call).temporary(envelopesFor(wanted) * stride);
        copyIn();
    }

    private long size() {
        return type.dataSize();
    }

    private long envelopesFor(long count) {
        return Math.ceilDiv(count, capacity);
    }

    private void resize(Call call, long bytes) {
        if (bytes != stride) {
            freeDatatype(call);
            long cell = call.alloc(Handles.SIZE);
            check(
                    Fault.UNIFORM_DATATYPE_CUT_SHORT.present()
                            ? NativeDatatype.bytesOfTwoKinds(call, bytes, cell)
                            : Calls.PMPI_Type_contiguous.call(bytes, MPI_BYTE, cell));
            check(Calls.PMPI_Type_commit.call(cell));
            datatype = Handles.read(cell);
            stride = bytes;
        }
    }

    @Override
    public void copyIn() {
        failure = null;
        long envelope = outgoing.address();
        long offset = 0;
        for (int i = 0; i < pieces && !data.equals(MemorySegment.NULL); i++) {
            for (long left = counts[i]; left > 0; left -= capacity, envelope += stride) {
                int count = (int) Math.min(left, capacity);
                Mem.putInt(envelope + COUNT, count);
                Mem.putInt(envelope + SPOILER, INTACT);
                MemorySegment.copy(data, offset, Mem.ALL, envelope + HEADER, count * size());
                offset += count * size();
            }
        }
    }

    @Override
    public void copyBack(long filled) {
        throwIfFailed(failure);
        long envelopes = result.equals(MemorySegment.NULL) ? 0 : envelopesFor(resultCount);
        for (long i = 0; i < envelopes; i++) {
            int spoiler = Mem.getInt(incoming.address() + i * stride + SPOILER);
            if (spoiler != INTACT) {
                // The header of a ShortAllReduce has a negative number there.
                throw spoiler < 0 ? refuse(RANKS_DIFFER) : spoiltBy(spoiler);
            }
        }
        for (long i = 0; i < envelopes; i++) {
            long bytes = Math.min(capacity, resultCount - i * capacity) * size();
            MemorySegment.copy(incoming, i * stride + HEADER, result, i * capacity * size(), bytes);
        }
    }

    /** Throws what the function has thrown on this rank, if anything. */
    static void throwIfFailed(@Nullable Throwable failure) {
        switch (failure) {
            case null -> {}
            case RuntimeException e -> throw e;
            case Error e -> throw e;
            case Throwable e -> throw new IllegalStateException("The function of a reduction threw" + onThisRank(), e);
        }
    }

    static MpiException spoiltBy(int rank) {
        return new MpiException(
                ErrorClass.OP, "The reduction has no result" + onThisRank() + ": its function threw on rank " + rank);
    }

    private static long nativeOp(ReductionOp op) {
        JavaOp known = NATIVE_OPS[op.isCommutative() ? 1 : 0];
        return known == null || known.freed() ? newNativeOp(op) : known.handle();
    }

    private static synchronized long newNativeOp(ReductionOp op) {
        int index = op.isCommutative() ? 1 : 0;
        JavaOp known = NATIVE_OPS[index];
        if (known == null || known.freed()) {
            known = JavaOp.create(UserOpReduction::combine, op.isCommutative());
            NATIVE_OPS[index] = known;
        }
        return known.handle();
    }

    private static UserOpReduction using(long datatype) {
        for (int i = 0; i < ALL.size(); i++) {
            if (ALL.get(i).datatype == datatype) {
                return ALL.get(i);
            }
        }
        throw new IllegalStateException(RUNTIME.describe() + " passed a reduction a datatype that is not its own");
    }

    private static void combine(long lefts, long rights, int envelopes, long datatype) {
        try (var _ = OpFunction.keptOutOfMpi()) {
            using(datatype).combine(lefts, rights, envelopes);
        }
    }

    private void combine(long lefts, long rights, int envelopes) {
        for (long offset = 0; offset < envelopes * stride; offset += stride) {
            long left = lefts + offset;
            long right = rights + offset;
            if (Mem.getInt(left + SPOILER) != INTACT) {
                Mem.putInt(right + SPOILER, Mem.getInt(left + SPOILER));
            } else if (Mem.getInt(right + SPOILER) == INTACT && !tryToCombine(left, right)) {
                Mem.putInt(right + SPOILER, rank);
            }
        }
    }

    private boolean tryToCombine(long left, long right) {
        if (failure != null) {
            return false;
        }
        try {
            int count = Mem.getInt(right + COUNT);
            if (count != Mem.getInt(left + COUNT) || count < 1 || count > capacity) {
                throw refuse(RANKS_DIFFER);
            }
            op.functionFor(type).combine(type, left + HEADER, right + HEADER, count);
            return true;
        } catch (Throwable thrown) {
            failure = thrown;
            return false;
        }
    }

    @Override
    public void release() {
        op = (ReductionOp) Op.SUM;
        failure = null;
        data = MemorySegment.NULL;
        result = MemorySegment.NULL;
        busy.setRelease(false);
    }

    @Override
    protected void release(Call call) {
        ALL.remove(this);
        freeDatatype(call);
    }

    private void freeDatatype(Call call) {
        if (stride != 0) {
            Handles.write(call.word(), datatype);
            datatype = MPI_DATATYPE_NULL;
            stride = 0;
            check(Calls.PMPI_Type_free.call(call.word()));
        }
    }
}
