package io.github.panampi.mpi.internal.request;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;

import io.github.panampi.lifecycle.Background;
import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Pending;
import io.github.panampi.mpi.internal.vendor.TruncationOverrun;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * The progress thread. It polls for the futures and the parked virtual threads, and where calls may overlap it also keeps
 * nonblocking transfers moving. It starts at the first such need, and sleeps while there is none.
 */
public final class Progress implements Runnable {
    /** Something that is waited for. Its methods run on the progress thread. */
    interface Watch {
        /** Looks once, and tells whether the watch is over. It does not throw. */
        boolean poll(Call call);

        /** Ends the watch because the runtime can no longer be used. */
        void fail(IllegalStateException reason);

        /** Waits for a moment, if need be, until the program can see that it has failed. */
        default void awaitFailed(long deadline) {}
    }

    static final Background BACKGROUND = RUNTIME.background();
    /** Whether transfers move by themselves. */
    static final boolean AUTOMATIC = BACKGROUND.concurrent();

    /** A program that has just had a transfer in flight soon has another, and waking the thread would slow each. */
    private static final int EMPTY_TICKS_TO_SLEEP = 50;

    private static final long LAST_WORDS_NANOS = 1_000_000_000;
    private static final Progress INSTANCE = new Progress();

    /** The watches that the thread has yet to take over. Guarded by this object, as {@link #ended} is. */
    private final List<Watch> arrivals = new ArrayList<>();

    private boolean ended;
    private volatile boolean moving;

    private final List<Watch> watches = new ArrayList<>();
    private final Pace pace = new Pace();
    private int emptyTicks;
    /** Stands for the newest operation, which a reference would keep from the collector. */
    private int lastSeen;

    private Progress() {}

    /** Has something polled until it is over, or fails it at once if the runtime is closing. */
    static void watch(Watch watch) {
        synchronized (INSTANCE) {
            if (!INSTANCE.ended && wake()) {
                BACKGROUND.takeTurns(true);
                INSTANCE.arrivals.add(watch);
                return;
            }
        }
        watch.fail(closed());
    }

    /** Tells whether a transfer that has just started might be left to stand still. */
    static boolean asleep() {
        return AUTOMATIC && !INSTANCE.moving;
    }

    /** Notes a pending message of so many bytes. A short one arrives without further calls. */
    public static void started(long bytes) {
        if (bytes > TruncationOverrun.SHORT && asleep()) {
            keepMoving();
        }
    }

    /** Has the library called until nothing is pending. */
    static void keepMoving() {
        INSTANCE.moving = true;
        wake();
    }

    /** Cuts the thread's pause short, and tells whether it runs. */
    static boolean wake() {
        return BACKGROUND.wake("panampi-progress", INSTANCE);
    }

    private static IllegalStateException closed() {
        return new IllegalStateException("MPI was closed before the operation completed" + onThisRank());
    }

    @Override
    public void run() {
        try {
            while (!BACKGROUND.over()) {
                try {
                    step();
                } catch (IllegalStateException _) {
                    // The gate refuses calls while a close waits for other threads, and that close may yet give up.
                    LockSupport.parkNanos(Pace.LONGEST_PAUSE_NANOS);
                }
                Thread.interrupted(); // It would turn every pause into a spin.
            }
        } finally {
            synchronized (this) {
                ended = true;
                watches.addAll(arrivals);
            }
            watches.forEach(watch -> watch.fail(closed()));
            long deadline = System.nanoTime() + LAST_WORDS_NANOS;
            watches.forEach(watch -> watch.awaitFailed(deadline));
        }
    }

    private void step() {
        synchronized (this) {
            if (watches.addAll(arrivals)) {
                arrivals.clear();
                pace.busy();
            } else if (watches.isEmpty()) {
                BACKGROUND.takeTurns(false);
            }
        }
        if (!watches.isEmpty()) {
            if (watches.removeIf(Progress::poll)) {
                pace.busy();
            }
            if (!watches.isEmpty()) {
                pace.pause(Long.MAX_VALUE);
            }
        } else if (moving) {
            moveTransfers();
        } else {
            LockSupport.park();
        }
    }

    private static boolean poll(Watch watch) {
        try (Call call = enter()) {
            return watch.poll(call);
        }
    }

    private void moveTransfers() {
        Pending newest = RUNTIME.pending().newest();
        if (newest != null) {
            emptyTicks = 0;
            if (System.identityHashCode(newest) != lastSeen) {
                lastSeen = System.identityHashCode(newest);
                pace.busy();
            }
            // A thread that is inside the library moves them itself.
            if (!BACKGROUND.anyInside() && pace.stir()) {
                return;
            }
        } else if (++emptyTicks > EMPTY_TICKS_TO_SLEEP) {
            moving = false;
            if (RUNTIME.pending().newest() != null) {
                moving = true;
            }
        }
        LockSupport.parkNanos(Pace.LONGEST_PAUSE_NANOS);
    }
}
