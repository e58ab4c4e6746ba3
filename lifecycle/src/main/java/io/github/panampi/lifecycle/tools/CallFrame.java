package io.github.panampi.lifecycle.tools;

import io.github.panampi.lifecycle.Interposer;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Transfer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One thread's call on its way through the tools. It is reused; a call made from inside it takes the next frame. */
@SuppressWarnings("ReferenceEquality") // Not storing the same reference again saves the collector's write barrier.
public final class CallFrame implements Invocation {
    /** A segment up to this size may stay referenced after its call. */
    private static final long SMALL_SEGMENT = 1 << 16;

    private final ToolThread owner;
    private final Transfers transfers = new Transfers();
    private long[] values = new long[16];
    private @Nullable MemorySegment[] segments = new MemorySegment[16];
    private MemorySegment scratch = MemorySegment.NULL;
    private @Nullable CallFrame inner;
    private @Nullable Object attachment;
    private @Nullable Splice splice;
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
    private String communicator = "";

    CallFrame(ToolThread owner) {
        this.owner = owner;
    }

    CallFrame begin(Splice called) {
        if (busy) {
            if (inner == null) {
                inner = new CallFrame(owner);
            }
            return inner.begin(called);
        }
        if (splice != called) {
            splice = called;
        }
        if (called.arity >= values.length) {
            values = Arrays.copyOf(values, called.arity + 1);
            segments = Arrays.copyOf(segments, called.arity + 1);
        }
        values[called.arity] = 0;
        readable = true;
        return this;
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
        // The linker will refuse these, and until then nothing may read what they point to.
        readable &= segment.isNative() && segment.scope().isAlive();
        holdsLargeSegment |= segment.byteSize() > SMALL_SEGMENT;
        if (segments[slot] != segment) {
            segments[slot] = segment;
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
        MemorySegment given = segments[slot];
        boolean argument = slot < splice().arity;
        return argument && given != null && given.address() == values[slot]
                ? given
                : MemorySegment.ofAddress(values[slot]);
    }

    CallFrame run() {
        Site site = splice().site;
        own = owner.inTool;
        level = own ? site.interceptors.length : 0;
        busy = true;
        owner.inTool = true;
        try {
            if (level < site.interceptors.length || site.followsHandles) {
                planned = false;
                advance(site);
            } else {
                callLibrary();
            }
            return this;
        } finally {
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
    }

    private void plan(Site site) {
        transfers.truncate(0);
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
        advance(splice().site);
    }

    private void advance(Site site) {
        prepare(site);
        if (level < site.interceptors.length) {
            intercept(site, level);
        } else {
            finish(site);
        }
    }

    private void prepare(Site site) {
        if (!planned) {
            returned = false;
            described = false;
            if (!site.decodesOnDemand) {
                plan(site);
            }
        }
    }

    private void finish(Site site) {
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
            Site site = splice().site;
            plan(site);
            if (returned) {
                planned = false;
                if (readable) {
                    site.decoder.after(this);
                }
            }
        }
    }

    private void intercept(Site site, int index) {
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
            splice().invoke(this, own);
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
        planned = false;
    }

    private Splice splice() {
        return Objects.requireNonNull(splice);
    }

    /** Tells whether tools get to see this call, which they do not if a tool or the binding made it for itself. */
    public boolean seen() {
        return !own && splice().site.interceptors.length > 0;
    }

    /** Sets what the arguments name. */
    public void describe(int namedPeer, int namedTag, String namedCommunicator) {
        peer = namedPeer;
        tag = namedTag;
        if (communicator != namedCommunicator) {
            communicator = namedCommunicator;
        }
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
        return splice().site.function;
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
        describeNow();
        return readable ? communicator : "";
    }

    @Override
    public List<Transfer> transfers() {
        describeNow();
        return transfers;
    }

    /** Returns the transfers, for a decoder to fill. */
    public Transfers ledger() {
        return transfers;
    }

    @Override
    public long argument(int index) {
        return values[Objects.checkIndex(index, splice().arity)];
    }

    @Override
    public void setArgument(int index, long value) {
        values[Objects.checkIndex(index, splice().arity)] = value;
        planned = false;
        if (!answered) {
            prepare(splice().site);
        }
    }

    @Override
    public long result() {
        return values[splice().arity];
    }

    @Override
    public void setResult(long value) {
        if (!answered) {
            moveNothing();
        } else {
            describeNow();
        }
        values[splice().arity] = value;
        answered = true;
    }

    @Override
    public Optional<StackTraceElement> caller() {
        return Callers.of(owner.thread);
    }
}
