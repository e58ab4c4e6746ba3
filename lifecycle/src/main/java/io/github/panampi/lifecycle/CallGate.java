package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.memory.AsymmetricFence;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Lets a thread into a runtime only while that is safe, and knows who is inside. Every call passes here. */
final class CallGate {
    /** How long a close waits for other threads to leave. */
    private static final long DRAIN_NANOS = TimeUnit.SECONDS.toNanos(2);

    final Releases releases = new Releases(this);
    private final String family;

    @SuppressWarnings("ThreadLocalUsage") // A process has one gate for each family of libraries.
    private final ThreadLocal<@Nullable Caller> mine = new ThreadLocal<>();

    private final List<Caller> callers = new ArrayList<>();
    private final AtomicReference<@Nullable Thread> turn = new AtomicReference<>();

    /** Keeps the {@link #background} thread and the program's apart, where calls may not overlap. */
    private final ReentrantLock library = new ReentrantLock(true);

    /** The runtime's own thread, which may call at any level. */
    volatile @Nullable Thread background;
    /** Null if virtual threads are refused at every level. */
    @Nullable
    VirtualCallers virtual;

    private volatile boolean sharedWithBackground;

    private Threading threading = Threading.FUNNELED;
    private @Nullable Caller opener;
    /** Whether a second thread has called, so that the opener must take turns like any other. */
    private boolean shared;

    /** Why calls are refused, or null while they are not. */
    private volatile @Nullable String refusal;
    /** The one thread that may call in spite of a refusal. */
    private volatile @Nullable Thread closer;
    /** Whether a call needs more than the fast path. */
    private volatile boolean careful = true;

    CallGate(String family, String refusal) {
        this.family = family;
        this.refusal = refusal;
    }

    synchronized void open(Threading level) {
        threading = level;
        opener = register();
        opener.lane = new Lane();
        reopen();
    }

    Lane lane() {
        if (opener == null || opener.lane == null) {
            throw new IllegalStateException(refusal);
        }
        return opener.lane;
    }

    boolean concurrent() {
        return threading == Threading.MULTIPLE;
    }

    Call enter() {
        Caller caller = opener;
        if (caller == null || !caller.thread.equals(Thread.currentThread())) {
            caller = otherCaller();
        }
        Call call = caller.enter();
        if (careful) {
            admit(call);
        }
        return call;
    }

    private Caller otherCaller() {
        Thread thread = Thread.currentThread();
        Caller caller = mine.get();
        if (thread.equals(closer) || thread.equals(background)) {
            return caller == null ? register() : caller;
        }
        if (caller == null || threading == Threading.FUNNELED) {
            checkOpen();
            if (thread.isVirtual()) {
                return lend();
            }
            if (threading == Threading.FUNNELED && opener != null) {
                throw new IllegalStateException("Thread \"" + thread.getName() + "\" called " + family
                        + ", but at thread level FUNNELED only \"" + opener.thread.getName()
                        + "\", which opened it, may. To call from any thread, " + Threading.MULTIPLE.howToSet() + ".");
            }
            return register();
        }
        return caller;
    }

    /** Gives a virtual thread a caller until it leaves. */
    private Caller lend() {
        if (virtual == null || !concurrent()) {
            throw new IllegalStateException("A virtual thread cannot call " + family + ". Use a platform thread:"
                    + " only MPI admits virtual ones, at thread level MULTIPLE (panampi run --threads multiple).");
        }
        Caller caller = virtual.borrow();
        if (caller == null) {
            caller = register();
        }
        caller.thread = Thread.currentThread();
        mine.set(caller);
        UncaughtExceptions.watchThisThread();
        return caller;
    }

    void takeBack(Caller lent) {
        mine.remove();
        if (virtual == null || !virtual.keep(lent)) {
            synchronized (this) {
                callers.remove(lent);
            }
            lent.free();
        }
    }

    /** Enters on behalf of a thread that has been admitted, and stays inside meanwhile. */
    Call enterForAnother() {
        Caller caller = mine.get();
        return (caller == null ? register() : caller).enter();
    }

    boolean inside() {
        Caller own = mine.get();
        return own != null && own.depth() > 0;
    }

    void shareWithBackground(boolean on) {
        if (sharedWithBackground != on) {
            sharedWithBackground = on;
            update();
        }
    }

    void checkOpen() {
        String reason = refusal;
        if (reason != null && !Thread.currentThread().equals(closer)) {
            throw new IllegalStateException(reason);
        }
    }

    void checkPlatformThread() {
        if (Thread.currentThread().isVirtual()) {
            throw new IllegalStateException(
                    "A virtual thread cannot open or close " + family + ". Use a platform thread.");
        }
    }

    private synchronized Caller register() {
        for (int i = callers.size() - 1; i >= 0; i--) {
            if (callers.get(i).lender == null && !callers.get(i).thread.isAlive()) {
                callers.remove(i).free();
            }
        }
        Thread thread = Thread.currentThread();
        Caller caller = new Caller(thread, concurrent(), thread.isVirtual() ? this : null);
        callers.add(caller);
        mine.set(caller);
        if (opener != null && threading == Threading.SERIALIZED && !shared && !thread.equals(background)) {
            shared = true;
            update();
            AsymmetricFence.heavy();
        }
        UncaughtExceptions.watchThisThread();
        return caller;
    }

    private void admit(Call call) {
        if (call.caller.depth() > 1) {
            return; // A callback from a call that was admitted.
        }
        try {
            checkOpen();
            boolean ofProgram = !call.caller.thread.equals(background);
            if (threading == Threading.SERIALIZED && ofProgram) {
                takeTurn(call);
            }
            if (sharedWithBackground) {
                library.lock();
                call.turn = this;
            }
            if (ofProgram) {
                releases.catchUp();
            }
        } catch (RuntimeException | Error e) {
            call.close();
            throw e;
        }
    }

    private void takeTurn(Call call) {
        Caller first = opener;
        Thread inside = first != null && first.lane != null && first.lane.occupied()
                ? first.thread
                : turn.compareAndExchange(null, Thread.currentThread());
        if (inside != null) {
            throw new IllegalStateException("Thread \"" + Thread.currentThread().getName() + "\" called " + family
                    + " while \"" + inside.getName() + "\" was inside a call, which thread level SERIALIZED forbids."
                    + " Take turns, or " + Threading.MULTIPLE.howToSet() + ".");
        }
        call.turn = this;
    }

    void refuseNested(@Nullable String reason) {
        Caller own = opener != null && opener.thread.equals(Thread.currentThread()) ? opener : mine.get();
        if (own != null) {
            own.nestedRefusal = reason;
            if (own.lane != null) {
                own.lane.bar(reason != null);
            }
        }
    }

    void endTurn() {
        turn.compareAndSet(Thread.currentThread(), null);
        if (library.isHeldByCurrentThread()) {
            library.unlock();
        }
    }

    /** Follows any change in what calls must check, and so voids the tickets of the lane. */
    synchronized void update() {
        careful = refusal != null || threading == Threading.SERIALIZED || releases.owed() || sharedWithBackground;
        if (opener != null && opener.lane != null) {
            boolean plain = refusal == null && !releases.owed();
            opener.lane.renew(plain && !shared && !concurrent() && !sharedWithBackground);
        }
    }

    /** Refuses all further calls. */
    synchronized void refuse(String reason) {
        refusal = reason;
        closer = null;
        update();
    }

    private synchronized void reopen() {
        refusal = null;
        closer = null;
        update();
    }

    /**
     * Refuses the calls of all other threads, and returns once none is inside.
     *
     * @throws IllegalStateException if one stays inside, in which case the gate is open again
     */
    void reserve(String reason) {
        if (inside()) {
            throw new IllegalStateException(family + " cannot be closed from a callback of one of its own calls");
        }
        boolean wasOpen;
        synchronized (this) {
            wasOpen = refusal == null || Thread.currentThread().equals(closer);
            refuse(reason);
            closer = Thread.currentThread();
        }
        AsymmetricFence.heavy();
        long start = System.nanoTime();
        for (Thread inside = anyInside(); inside != null; inside = anyInside()) {
            if (System.nanoTime() - start > DRAIN_NANOS) {
                if (wasOpen && !JobEnd.failing()) {
                    reopen();
                }
                IllegalStateException busy = new IllegalStateException(family + " cannot be closed while thread \""
                        + inside.getName() + "\" is inside a call. Let that call finish first.");
                Throwable where = new Throwable("Thread \"" + inside.getName() + "\" is here");
                where.setStackTrace(inside.getStackTrace());
                busy.addSuppressed(where);
                throw busy;
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
    }

    synchronized @Nullable Thread anyInside() {
        for (Caller caller : callers) {
            if (caller.depth() > 0) {
                return caller.thread;
            }
        }
        return null;
    }

    /** Lists the program's threads that are inside, and tells whether one has begun a call since the last time. */
    synchronized boolean mark(List<Thread> inside) {
        boolean moved = false;
        for (Caller caller : callers) {
            if (!caller.thread.equals(background)) {
                moved |= !caller.marked;
                caller.marked = true;
                moved |= caller.lane != null && caller.lane.mark();
                if (caller.depth() > 0) {
                    inside.add(caller.thread);
                }
            }
        }
        return moved;
    }

    /** Returns another thread whose present call uses a resource that has just been marked as closed. */
    synchronized @Nullable Thread otherUser(Resource resource) {
        if (concurrent() && callers.size() > 1) {
            AsymmetricFence.heavy();
            for (Caller caller : callers) {
                if (!caller.thread.equals(Thread.currentThread()) && caller.uses(resource)) {
                    return caller.thread;
                }
            }
        }
        return null;
    }

    /** Frees the closing thread's native memory. Other threads may still be on their way to a refusal. */
    void freeOwnMemory() {
        Caller own = mine.get();
        if (own != null) {
            own.free();
        }
    }
}
