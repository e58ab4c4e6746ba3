package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.ending.Unwinding;
import java.util.List;

/**
 * A native handle that a runtime owns. It is released once: when it is closed, or else, newest first, when the runtime
 * is. The garbage collector never releases it, and a rank that is failing releases nothing.
 */
public abstract class Resource implements AutoCloseable {
    /** Who takes part in a release. */
    public enum Release {
        /** This process alone. */
        LOCAL,
        /** All processes that share the resource, so it may wait for them. */
        COLLECTIVE,
        /** The same, and the effect shows outside the library, as a file's does. */
        COLLECTIVE_AND_VISIBLE,
        /** Nobody: the handle is predefined or borrowed, and closing it does nothing. */
        NEVER
    }

    private final NativeRuntime runtime;
    private final Release kind;
    /** The exceptions that the program held when it made this resource. None of them is why it closes it. */
    final List<Throwable> olderExceptions;

    private volatile boolean closed;

    /** Hands a new resource to its runtime. Make it inside the call that created the native handle. */
    protected Resource(NativeRuntime runtime, Release kind) {
        this(runtime, kind, isCollective(kind) ? Unwinding.heldExceptions() : List.of());
    }

    /** Makes a collective step in the life of another resource, such as the end of a window's epoch. */
    protected Resource(Resource whole) {
        this(whole.runtime, Release.COLLECTIVE, whole.olderExceptions);
    }

    @SuppressWarnings("this-escape") // The runtime cannot close, and so cannot use it, while that call lasts.
    private Resource(NativeRuntime runtime, Release kind, List<Throwable> olderExceptions) {
        this.runtime = runtime;
        this.kind = kind;
        this.olderExceptions = olderExceptions;
        if (kind != Release.NEVER) {
            runtime.adopt(this);
        }
        if (kind == Release.COLLECTIVE_AND_VISIBLE) {
            runtime.visibleResources.add(this);
        }
    }

    private static boolean isCollective(Release kind) {
        return kind == Release.COLLECTIVE || kind == Release.COLLECTIVE_AND_VISIBLE;
    }

    /** Tells whether a release would now wait for other processes. */
    protected boolean waits() {
        return isCollective(kind);
    }

    /** Runs once nothing else stands in the way of closing, even if the release is put off. A throw keeps it open. */
    protected void closing() {}

    /** Does this process's own part of a release that is left for the end of the program. It waits for nobody. */
    protected void leave(Call call) {}

    /** Frees the native handle. */
    protected abstract void release(Call call);

    /** Tells whether this resource is closed. */
    public final boolean isClosed() {
        return closed;
    }

    /** Throws if this resource is closed. Inside a call, {@link Call#use} does this and more. */
    public final void checkOpen() {
        if (closed) {
            runtime.checkOpen();
            throw new IllegalStateException(this + " is closed");
        }
    }

    @Override
    public final void close() {
        if (closed || kind == Release.NEVER || !runtime.usable()) {
            return;
        }
        Releases releases = runtime.gate.releases;
        boolean waits = waits();
        if (releases.leftForTheEnd(waits)) {
            leaveForTheEnd(waits);
            return;
        }
        Unwinding unwinding = waits ? releases.unwinding(olderExceptions) : Unwinding.NONE;
        if (unwinding.certain()) {
            // The other ranks may never come. If this one carries on, they are served before its next call.
            if (markClosed()) {
                releases.postpone(this::releaseLater);
            }
            return;
        }
        try (TimeLimit _ = TimeLimit.ifFailing(unwinding);
                Call call = runtime.enter()) {
            if (markClosed()) {
                releaseOnce(call);
            }
        }
    }

    private void leaveForTheEnd(boolean waits) {
        if (!waits) {
            // It only keeps its place in the order. The runtime refuses its use, but to the clean-ups before it.
            runtime.gate.releases.postpone(this::close);
            return;
        }
        try (Call call = runtime.enter()) {
            if (markClosed()) {
                runtime.gate.releases.postpone(this::releaseLater);
                leave(call);
            }
        }
    }

    private void releaseLater() {
        try (Call call = runtime.enter()) {
            releaseOnce(call);
        }
    }

    private void releaseOnce(Call call) {
        runtime.visibleResources.remove(this);
        release(call);
    }

    private synchronized boolean markClosed() {
        if (closed) {
            return false;
        }
        closed = true;
        try {
            Thread user = runtime.gate.otherUser(this);
            if (user != null) {
                throw new IllegalStateException(this + " cannot be closed while thread \"" + user.getName()
                        + "\" is inside a call that uses it");
            }
            closing();
        } catch (RuntimeException e) {
            closed = false;
            throw e;
        }
        runtime.forget(this);
        runtime.gate.update();
        return true;
    }
}
