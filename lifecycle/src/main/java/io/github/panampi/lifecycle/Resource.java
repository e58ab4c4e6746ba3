package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.ending.Unwinding;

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
        /** Nobody: the handle is predefined or borrowed, and closing it does nothing. */
        NEVER
    }

    private final NativeRuntime runtime;
    private final Release kind;
    private volatile boolean closed;

    /** Hands a new resource to its runtime. Make it inside the call that created the native handle. */
    @SuppressWarnings("this-escape") // The runtime cannot close, and so cannot use it, while that call lasts.
    protected Resource(NativeRuntime runtime, Release kind) {
        this.runtime = runtime;
        this.kind = kind;
        if (kind != Release.NEVER) {
            runtime.adopt(this);
        }
    }

    /** Runs once nothing else stands in the way of closing, even if the release is put off. A throw keeps it open. */
    protected void closing() {}

    /** Frees the native handle. */
    protected abstract void release(Call call);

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
        if (kind == Release.COLLECTIVE && Unwinding.exceptionIsPassing()) {
            // The other ranks may never come. If this one carries on, they are served before its next call.
            if (markClosed()) {
                runtime.gate.postpone(this::releaseNow);
            }
        } else {
            closeNow();
        }
    }

    final void closeNow() {
        try (Call call = runtime.enter()) {
            if (markClosed()) {
                release(call);
            }
        }
    }

    private void releaseNow() {
        try (Call call = runtime.enter()) {
            release(call);
        }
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
