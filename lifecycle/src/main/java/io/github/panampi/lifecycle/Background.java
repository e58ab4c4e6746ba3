package io.github.panampi.lifecycle;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A runtime's own thread, which calls the library while the program does other things. It starts on demand, and has ended
 * before anything is released or finalized.
 */
public final class Background {
    private final NativeRuntime runtime;
    private volatile @Nullable Thread thread;
    private volatile boolean stopped;

    Background(NativeRuntime runtime) {
        this.runtime = runtime;
    }

    /** Wakes the thread, or starts it on some work, and tells whether it runs. The work must return once it is {@link #over}. */
    public synchronized boolean wake(String name, Runnable work) {
        if (over()) {
            return false;
        }
        if (thread == null) {
            Thread made = Thread.ofPlatform()
                    .daemon()
                    .name(name)
                    .inheritInheritableThreadLocals(false)
                    .unstarted(work);
            runtime.gate.background = made;
            made.start();
            thread = made;
        }
        LockSupport.unpark(thread);
        return true;
    }

    /** Tells whether the runtime is closing, or this rank is failing. */
    public boolean over() {
        return stopped || !runtime.usable();
    }

    /** Tells whether calls may overlap, so that the thread needs no {@linkplain #takeTurns turns}. */
    public boolean concurrent() {
        return runtime.gate.concurrent();
    }

    /** Tells whether some thread is inside a call. The answer may be out of date. */
    public boolean anyInside() {
        return runtime.gate.anyInside() != null;
    }

    /** Tells whether this thread is inside a call. */
    public boolean inside() {
        return runtime.gate.inside();
    }

    /**
     * Tells whether the thread can be kept apart from the program's calls by {@link #takeTurns}. That needs every call to
     * pass this runtime's gate: another runtime shares its transport, and code that has started the library calls it too.
     */
    public boolean canTakeTurns() {
        return !inside()
                && !runtime.protocol().joined()
                && runtime.protocol().endsOnAnyThread()
                && Finalization.open().size() == 1;
    }

    /**
     * Has each call wait until no other is inside, or ends that, where calls may not overlap. A thread of the program turns it
     * on, between its calls. The runtime's thread turns it off, between its own, and makes none until it is on again.
     */
    public void takeTurns(boolean on) {
        if (!concurrent()) {
            runtime.gate.shareWithBackground(on);
        }
    }

    /** Ends the thread. The gate must already refuse its calls. */
    void stop() {
        synchronized (this) {
            stopped = true;
        }
        boolean interrupted = false;
        for (Thread running = thread; running != null && running.isAlive(); ) {
            LockSupport.unpark(running);
            try {
                running.join();
            } catch (InterruptedException _) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
