package io.github.panampi.lifecycle.tools;

import io.github.panampi.lifecycle.os.SharedDowncall;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Operator;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A call's arguments, and the meaning that a {@linkplain LibraryFamily.Decoder decoder} reads out of them. */
@SuppressWarnings("ReferenceEquality") // Not storing the same reference again saves the collector's write barrier.
public abstract sealed class DecodedCall permits CallFrame {
    /** A segment up to this size may stay referenced after its call. */
    private static final long SMALL_SEGMENT = 1 << 16;

    /** The arguments as C has them, then the result, and zeros up to the arguments of a {@link SharedDowncall}. */
    final long[] values;

    final ToolThread owner;
    final WrappedFunction site;
    final TransferList transfers = new TransferList();
    final TransferList found = new TransferList();

    /** Whether a tool or the binding has made the call for itself. */
    boolean own;

    /** Whether what the arguments point to may be read. If not, the linker will refuse the call. */
    boolean readable;

    /** What {@link Repeats} knows these arguments by, until one is changed. */
    long digest;

    boolean holdsLargeSegment;
    int peer;
    int tag;
    CommInfo comm = CommInfo.NONE;
    Operator operator = Operator.NONE;

    @Nullable
    CommInfo made;

    long[] requests = {};
    int requestCount;

    private final @Nullable MemorySegment[] segments;
    private MemorySegment scratch = MemorySegment.NULL;
    private @Nullable Object attachment;

    DecodedCall(ToolThread owner, WrappedFunction site, int arity) {
        this.owner = owner;
        this.site = site;
        values = new long[Math.max(arity + 1, SharedDowncall.ARGUMENTS)];
        segments = new MemorySegment[arity];
    }

    /** Tells whether the linker will take a segment from this thread. */
    static boolean mayBePassed(MemorySegment segment) {
        return segment.isNative() && segment.scope().isAlive() && segment.isAccessibleBy(Thread.currentThread());
    }

    @SuppressWarnings("MemorySegmentReferenceEquality") // It only saves storing the very same object again.
    final void putSegment(int slot, MemorySegment segment) {
        values[slot] = segment.address();
        if (slot < segments.length) {
            readable &= mayBePassed(segment);
            if (segments[slot] != segment) {
                segments[slot] = segment;
                holdsLargeSegment |= segment.byteSize() > SMALL_SEGMENT;
            }
        }
    }

    /** Returns the program's own segment, which the linker guards, unless a tool has put another address there. */
    final MemorySegment getSegment(int slot) {
        MemorySegment given = slot < segments.length ? segments[slot] : null;
        return given != null && given.address() == values[slot] ? given : MemorySegment.ofAddress(values[slot]);
    }

    final void releaseSegments() {
        holdsLargeSegment = false;
        Arrays.fill(segments, null);
    }

    /** Has the decoder describe the call anew, as it is before the library gets it. */
    final void decode() {
        transfers.truncate(0);
        made = null;
        found.truncate(0);
        requestCount = 0;
        peer = Invocation.NONE;
        tag = Invocation.NONE;
        if (readable) {
            site.decoder.before(this);
        }
    }

    /** Has the decoder add what the library has done. */
    final void decodeOutcome() {
        if (readable) {
            site.decoder.after(this);
        }
    }

    /** Returns the function. */
    public final NativeFunction function() {
        return site.function;
    }

    /** Returns an argument, unchecked. */
    public final long get(int slot) {
        return values[slot];
    }

    /** Returns the result. */
    public final long result() {
        return values[segments.length];
    }

    /** Returns the communicator that the arguments name. */
    public abstract CommInfo comm();

    /** Tells whether tools get to see this call, which they do not if a tool or the binding made it for itself. */
    public final boolean seen() {
        return !own && site.interceptors.length > 0;
    }

    /** Sets what the arguments name. */
    public final void describe(int namedPeer, int namedTag, CommInfo namedComm) {
        peer = namedPeer;
        tag = namedTag;
        if (comm != namedComm) {
            comm = namedComm;
        }
    }

    /** Sets the operation that the arguments name. */
    public final void describe(Operator named) {
        if (operator != named) {
            operator = named;
        }
    }

    /** Adds a request to those that the call is about. */
    public final void addRequest(long request) {
        if (requestCount == requests.length) {
            requests = Arrays.copyOf(requests, 2 * requestCount + 1);
        }
        requests[requestCount++] = request;
    }

    /** Empties the list of requests. */
    public final void clearRequests() {
        requestCount = 0;
    }

    /** Sets what the call has made. */
    public final void setMade(CommInfo info) {
        made = info;
    }

    /** Returns the transfers, for a decoder to fill. */
    public final TransferList ledger() {
        return transfers;
    }

    /** Returns the list for the message that a probe has found. */
    public final TransferList findings() {
        return found;
    }

    /** Returns what the program gave to the typed call around this one, unless panampi makes this one for itself. */
    public final @Nullable Notes notes() {
        return site.ofProgram ? owner.programsNotes : null;
    }

    /** Points an argument at native memory that lasts for the call. Only one argument of a call can have it. */
    public final void lend(int slot, long bytes) {
        if (scratch.byteSize() < bytes || scratch.address() == 0) {
            scratch = Arena.ofAuto().allocate(Math.max(2 * bytes, Long.BYTES), Long.BYTES);
        }
        putSegment(slot, scratch);
        digest = Repeats.NONE;
    }

    /** Returns what a decoder has attached to this frame, in this call or an earlier one. */
    public final @Nullable Object attachment() {
        return attachment;
    }

    /** Lets a decoder keep its working memory with the frame. */
    public final void attach(Object state) {
        attachment = state;
    }
}
