package io.github.panampi.lifecycle.tools;

import io.github.panampi.lifecycle.Interposer;
import io.github.panampi.tool.CallObserver;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.Operator;
import io.github.panampi.tool.Repeat;
import io.github.panampi.tool.Transfer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One thread's call of one function on its way through the tools. It is reused, and most of it stays the same from call
 * to call. A call of the same function from inside it takes the next frame.
 */
@SuppressWarnings("ReferenceEquality") // Threads and exceptions are themselves only.
final class CallFrame extends DecodedCall implements Invocation {
    private final ToolSplice splice;
    private @Nullable CallFrame inner;
    private boolean busy;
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

    CallFrame(ToolThread owner, ToolSplice splice) {
        super(owner, splice.site, splice.arity);
        this.splice = splice;
    }

    CallFrame begin() {
        if (busy || owner.thread != Thread.currentThread()) {
            return another().begin();
        }
        values[splice.arity] = 0;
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

    void run() {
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
            releaseSegments();
        }
    }

    private void watch(CallObserver observer) {
        plan();
        planned = false;
        long start = System.nanoTime();
        observer.entering(site.function, start);
        callLibrary();
        long end = System.nanoTime();
        decodeOutcome();
        show(observer, start, end);
    }

    /** Shows the observer a call that went straight to the library, as if it had just passed it on. */
    void observed(CallObserver observer, long start, long end) {
        catchUp();
        try {
            show(observer, start, end);
        } finally {
            end();
        }
    }

    /** Does the same for a call that began as a repeat, and has ended differently. */
    void endedOtherwise(Repeats.Known known) {
        catchUp();
        level = 1;
        answered = true;
        try {
            known.repeat.endOtherwise(this);
        } catch (Throwable thrown) {
            throw Interposer.endJob(ToolThread.blame(site.tools[0], site.function.name(), thrown));
        } finally {
            end();
        }
    }

    private void catchUp() {
        own = false;
        busy = true;
        owner.inTool = true;
        planned = false;
        described = false;
        returned = true;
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
        planned = true;
        described = true;
        decode();
    }

    @Override
    public void proceed() {
        if (!busy || !owner.inTool || owner.thread != Thread.currentThread()) {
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
        } else {
            decodeOutcome();
        }
    }

    private void describeNow() {
        if (!described) {
            plan();
            if (returned) {
                planned = false;
                decodeOutcome();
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
            splice.exit.call(this, own);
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

    @Override
    public void onRepeat(Repeat repeat) {
        Objects.requireNonNull(repeat, "repeat");
        if (site.repeats != null && digest != Repeats.NONE && readable && answered && result() == 0) {
            site.repeats.remember(digest, this, repeat);
        }
    }

    @Override
    public long argument(int index) {
        return values[Objects.checkIndex(index, splice.arity)];
    }

    @Override
    public void setArgument(int index, long value) {
        values[Objects.checkIndex(index, splice.arity)] = value;
        digest = Repeats.NONE;
        planned = false;
        if (!answered) {
            prepare();
        }
    }

    @Override
    public void setResult(long value) {
        if (!answered) {
            moveNothing();
        } else {
            describeNow();
        }
        values[splice.arity] = value;
        digest = Repeats.NONE;
        answered = true;
    }

    @Override
    public Optional<StackTraceElement> caller() {
        return owner.caller();
    }
}
