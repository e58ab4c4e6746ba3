package io.github.panampi.lifecycle.tools;

import io.github.panampi.lifecycle.Interposer;
import io.github.panampi.tool.CallObserver;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Operator;
import io.github.panampi.tool.Transfer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One thread's call of one function on its way through the tools. It is reused, and most of it stays the same from call
 * to call. A call of the same function from inside it takes the next frame.
 */
@SuppressWarnings("ReferenceEquality") // Not storing the same reference again saves the collector's write barrier.
public final class CallFrame implements Invocation {
    /** A segment up to this size may stay referenced after its call. */
    private static final long SMALL_SEGMENT = 1 << 16;

    private final ToolThread owner;
    private final TransferList transfers = new TransferList();
    private final TransferList found = new TransferList();
    private final ToolSplice splice;
    private final WrappedFunction site;
    private final long[] values;
    private final @Nullable MemorySegment[] segments;
    private MemorySegment scratch = MemorySegment.NULL;
    private @Nullable CallFrame inner;
    private @Nullable Object attachment;
    private boolean busy;

    private boolean own;
    private boolean readable;
    private boolean holdsLargeSegment;
    private boolean answered;
    private boolean described;
    /** Whether the description is that of the call to come, with the present arguments. */
    private boolean planned;
    /** Whether the library has returned, and the call is still to be decoded. */
    private boolean returned;
    /** How many interceptors the call has entered. */
    private int level;
    /** What the call itself threw, as opposed to a tool. */
    private @Nullable Throwable passing;

    private int peer;
    private int tag;
    private CommInfo comm = CommInfo.NONE;
    private Operator operator = Operator.NONE;
    private @Nullable CommInfo made;
    private long[] requests = {};
    private int requestCount;

    CallFrame(ToolThread owner, ToolSplice splice) {
        this.owner = owner;
        this.splice = splice;
        this.site = splice.site;
        this.values = new long[splice.arity + 1];
        this.segments = new MemorySegment[splice.arity];
    }

    CallFrame begin() {
        if (busy || owner.thread != Thread.currentThread()) {
            return another().begin();
        }
        values[values.length - 1] = 0;
        readable = true;
        return this;
    }

    private CallFrame another() {
        if (owner.thread != Thread.currentThread()) {
            return ToolThread.current().frameFor(splice);
        }
        if (inner == null) {
            inner = new CallFrame(owner, splice);
        }
        return inner;
    }

    CallFrame put(int slot, long value) {
        values[slot] = value;
        return this;
    }

    CallFrame putReal(int slot, double value) {
        return put(slot, Double.doubleToRawLongBits(value));
    }

    @SuppressWarnings("MemorySegmentReferenceEquality") // It only saves storing the very same object again.
    CallFrame putSegment(int slot, MemorySegment segment) {
        if (slot == segments.length) {
            return put(slot, segment.address());
        }
        // The linker will refuse these, and until then nothing may read what they point to.
        readable &= segment.isNative() && segment.scope().isAlive();
        if (segments[slot] != segment) {
            segments[slot] = segment;
            holdsLargeSegment |= segment.byteSize() > SMALL_SEGMENT;
        }
        return put(slot, segment.address());
    }

    /** Returns an argument, unchecked. */
    public long get(int slot) {
        return values[slot];
    }

    double getReal(int slot) {
        return Double.longBitsToDouble(values[slot]);
    }

    /** Returns the program's own segment, which the linker guards, unless a tool has put another address there. */
    MemorySegment getSegment(int slot) {
        MemorySegment given = slot < segments.length ? segments[slot] : null;
        return given != null && given.address() == values[slot] ? given : MemorySegment.ofAddress(values[slot]);
    }

    CallFrame run() {
        own = owner.inTool;
        level = own ? site.interceptors.length : 0;
        busy = true;
        owner.inTool = true;
        try {
            if (site.observer != null && !own) {
                watch(site.observer);
            } else if (level < site.interceptors.length) {
                planned = false;
                prepare();
                intercept(0);
            } else if (site.followsHandles) {
                planned = false;
                prepare();
                finish();
            } else {
                callLibrary();
            }
            return this;
        } finally {
            end();
        }
    }

    private void end() {
        owner.inTool = own;
        busy = false;
        if (site.followsHandles) {
            site.decoder.release(this);
        }
        if (holdsLargeSegment) {
            holdsLargeSegment = false;
            Arrays.fill(segments, null);
        }
    }

    private void watch(CallObserver observer) {
        plan();
        planned = false;
        long start = System.nanoTime();
        observer.entering(site.function, start);
        callLibrary();
        long end = System.nanoTime();
        if (readable) {
            site.decoder.after(this);
        }
        show(observer, start, end);
    }

    /** Shows the observer a call that went straight to the library, as if it had just passed it on. */
    CallFrame observed(CallObserver observer, long start, long end) {
        own = false;
        busy = true;
        owner.inTool = true;
        planned = false;
        described = false;
        returned = true;
        try {
            show(observer, start, end);
            return this;
        } finally {
            end();
        }
    }

    private void show(CallObserver observer, long start, long end) {
        level = 1;
        answered = true;
        try {
            observer.observe(this, start, end);
        } catch (Throwable thrown) {
            throw Interposer.endJob(ToolThread.blame(site.tools[0], site.function.name(), thrown));
        }
    }

    private void plan() {
        transfers.truncate(0);
        made = null;
        found.truncate(0);
        requestCount = 0;
        peer = NONE;
        tag = NONE;
        planned = true;
        described = true;
        if (readable) {
            site.decoder.before(this);
        }
    }

    @Override
    public void proceed() {
        if (!busy || !owner.inTool || !owner.thread.equals(Thread.currentThread())) {
            throw new IllegalStateException("Only an interceptor can pass its call on, and only on the calling thread");
        }
        prepare();
        if (level < site.interceptors.length) {
            intercept(level);
        } else {
            finish();
        }
    }

    private void prepare() {
        if (!planned) {
            returned = false;
            described = false;
            if (!site.decodesOnDemand && !site.decoder.canWait(this)) {
                plan();
            }
        }
    }

    private void finish() {
        planned = false;
        callLibrary();
        answered = true;
        if (!described) {
            returned = true;
        } else if (readable) {
            site.decoder.after(this);
        }
    }

    private void describeNow() {
        if (!described) {
            plan();
            if (returned) {
                planned = false;
                if (readable) {
                    site.decoder.after(this);
                }
            }
        }
    }

    private void intercept(int index) {
        answered = false;
        level = index + 1;
        try {
            site.interceptors[index].intercept(this);
            if (!answered) {
                throw new IllegalStateException("its interceptor neither passed the call on nor set a result");
            }
        } catch (RuntimeException | Error thrown) {
            if (thrown == passing) {
                throw thrown;
            }
            throw Interposer.endJob(ToolThread.blame(site.tools[index], site.function.name(), thrown));
        } catch (Throwable checked) {
            throw Interposer.endJob(ToolThread.blame(site.tools[index], site.function.name(), checked));
        } finally {
            level = index;
        }
    }

    private void callLibrary() {
        // A callback from the library belongs to whoever made the call.
        owner.inTool = own;
        try {
            splice.invoke(this, own);
        } catch (RuntimeException | Error thrown) {
            moveNothing();
            passing = thrown;
            throw thrown;
        } catch (Throwable checked) {
            throw new AssertionError(checked);
        } finally {
            owner.inTool = true;
        }
    }

    private void moveNothing() {
        describeNow();
        transfers.truncate(0);
        requestCount = 0;
        planned = false;
    }

    /** Tells whether tools get to see this call, which they do not if a tool or the binding made it for itself. */
    public boolean seen() {
        return !own && site.interceptors.length > 0;
    }

    /** Sets what the arguments name. */
    public void describe(int namedPeer, int namedTag, CommInfo namedComm) {
        peer = namedPeer;
        tag = namedTag;
        if (comm != namedComm) {
            comm = namedComm;
        }
    }

    /** Sets the operation that the arguments name. */
    public void describe(Operator named) {
        if (operator != named) {
            operator = named;
        }
    }

    /** Adds a request to those that the call is about. */
    public void addRequest(long request) {
        if (requestCount == requests.length) {
            requests = Arrays.copyOf(requests, 2 * requestCount + 1);
        }
        requests[requestCount++] = request;
    }

    /** Sets what the call has made. */
    public void setMade(CommInfo info) {
        made = info;
    }

    /** Empties the list of requests. */
    public void clearRequests() {
        requestCount = 0;
    }

    /** Returns the list for the message that a probe has found. */
    public TransferList findings() {
        return found;
    }

    /** Returns what the program gave to the typed call around this one, unless panampi makes this one for itself. */
    public @Nullable Notes notes() {
        return site.ofProgram ? owner.programsNotes : null;
    }

    /** Points an argument at native memory that lasts for the call. Only one argument of a call can have it. */
    public void lend(int slot, long bytes) {
        if (scratch.byteSize() < bytes || scratch.address() == 0) {
            scratch = Arena.ofAuto().allocate(Math.max(2 * bytes, Long.BYTES), Long.BYTES);
        }
        putSegment(slot, scratch);
    }

    /** Returns what a decoder has attached to this frame, in this call or an earlier one. */
    public @Nullable Object attachment() {
        return attachment;
    }

    /** Lets a decoder keep its working memory with the frame. */
    public void attach(Object state) {
        attachment = state;
    }

    @Override
    public NativeFunction function() {
        return site.function;
    }

    @Override
    public int peer() {
        describeNow();
        return peer;
    }

    @Override
    public int tag() {
        describeNow();
        return tag;
    }

    @Override
    public String communicator() {
        return comm().name();
    }

    @Override
    public CommInfo comm() {
        describeNow();
        return readable ? comm : CommInfo.NONE;
    }

    @Override
    public Operator operator() {
        describeNow();
        return readable ? operator : Operator.NONE;
    }

    @Override
    public long[] requests() {
        describeNow();
        return Arrays.copyOf(requests, requestCount);
    }

    @Override
    public Optional<CommInfo> made() {
        describeNow();
        return Optional.ofNullable(made);
    }

    @Override
    public Optional<Transfer> found() {
        describeNow();
        return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
    }

    @Override
    public List<Transfer> transfers() {
        describeNow();
        return transfers;
    }

    /** Returns the transfers, for a decoder to fill. */
    public TransferList ledger() {
        return transfers;
    }

    @Override
    public long digest() {
        if (!readable) {
            return 0;
        }
        // A call that is described may have been answered by a tool, and then has no status to read.
        return !answered ? site.decoder.digestBefore(this) : described ? 0 : site.decoder.digestAfter(this);
    }

    @Override
    public long argument(int index) {
        return values[Objects.checkIndex(index, splice.arity)];
    }

    @Override
    public void setArgument(int index, long value) {
        values[Objects.checkIndex(index, splice.arity)] = value;
        planned = false;
        if (!answered) {
            prepare();
        }
    }

    @Override
    public long result() {
        return values[values.length - 1];
    }

    @Override
    public void setResult(long value) {
        if (!answered) {
            moveNothing();
        } else {
            describeNow();
        }
        values[values.length - 1] = value;
        answered = true;
    }

    @Override
    public Optional<StackTraceElement> caller() {
        return CallingLine.of(owner.thread);
    }
}
