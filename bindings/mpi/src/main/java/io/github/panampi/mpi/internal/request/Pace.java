package io.github.panampi.mpi.internal.request;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.raw.neutral.Calls.PMPI_Iprobe;
import java.util.concurrent.locks.LockSupport;

/**
 * The pauses of a thread that polls the library: none while things happen, and longer ones the longer nothing has.
 *
 * <p>A long message may move in small parts, each of which needs a call on both ranks, so it crawls while either pauses. MPI
 * does not tell whether a call has moved data, but such calls take longer. A wrong guess costs only time.
 */
final class Pace {
    static final long LONGEST_PAUSE_NANOS = 2_000_000;

    private static final long SPIN_NANOS = 100_000;
    /** A pause is this much shorter than the quiet before it, which bounds what it adds to a wait. */
    private static final int QUIET_PER_PAUSE = 8;
    /** A pause is this much longer than the polling before it, so that many waiters do not keep a core busy. */
    private static final int PAUSE_PER_POLL = 16;

    /** Two ranks that both pause might never be awake together, so now and then one stays up for longer than a pause. */
    private static final long VIGIL_NANOS = LONGEST_PAUSE_NANOS * 5 / 4;

    private static final long SHORTEST_VIGIL_GAP = 16 * VIGIL_NANOS;
    private static final long LONGEST_VIGIL_GAP = 200 * VIGIL_NANOS;

    private static final long BURST_NANOS = 10_000;
    /** A call has moved data if it takes this much longer than three idle ones. */
    private static final long COPY_NANOS = 200;
    /** A probe that finds a message does nothing else, so this one looks where programs send none. */
    private static final int UNUSED_TAG = 32_766;
    /** On {@code MPI_COMM_SELF}, MPICH's probe would move nothing. */
    private static final int RANK = RUNTIME.rank().orElseThrow();

    private long quietSince = System.nanoTime();
    private long pollingSince = quietSince;
    private long awakeUntil = quietSince;
    private long lastVigil = quietSince - LONGEST_VIGIL_GAP;
    private long idleCallNanos = BURST_NANOS;

    /** Notes that something has happened. */
    void busy() {
        quietSince = System.nanoTime();
    }

    /** Passes the time between two polls, but no more than some nanoseconds. An unpark or an interrupt ends it. */
    @SuppressWarnings("ThreadPriorityCheck") // The awaited rank may need this core.
    void pause(long most) {
        long now = System.nanoTime();
        if (now - quietSince < SPIN_NANOS) {
            Thread.yield();
        } else if (!stir()) {
            long longest = Math.max(LONGEST_PAUSE_NANOS, (now - pollingSince) * PAUSE_PER_POLL);
            LockSupport.parkNanos(Math.min(most, Math.min((now - quietSince) / QUIET_PER_PAUSE, longest)));
        }
        pollingSince = System.nanoTime();
    }

    /** Lets the library work for a moment, and tells whether to go on without a pause. */
    @SuppressWarnings("ThreadPriorityCheck") // The program's own threads may need this core.
    boolean stir() {
        long now = System.nanoTime();
        if (now - lastVigil > Math.clamp(lastVigil - quietSince, SHORTEST_VIGIL_GAP, LONGEST_VIGIL_GAP)) {
            lastVigil = now;
            awakeUntil = now + VIGIL_NANOS;
        }
        // One slow burst may be a cold cache, or another thread's turn on this core.
        int slow = 0;
        while (slow < 3 && slowBurst()) {
            slow++;
        }
        if (slow == 3) {
            awakeUntil = System.nanoTime() + VIGIL_NANOS;
        }
        if (awakeUntil - now <= 0) {
            return false;
        }
        Thread.yield();
        return true;
    }

    /** Makes calls for a few microseconds, and tells whether slow ones took much of that time. */
    private boolean slowBurst() {
        try (Call call = enter()) {
            long status = NativeStatus.alloc(call, 1);
            long slowNanos = 0;
            long start = System.nanoTime();
            long before = start;
            while (before - start < BURST_NANOS) {
                nudge(call, status);
                long took = System.nanoTime() - before;
                before += took;
                idleCallNanos = Math.min(idleCallNanos, took);
                slowNanos += took > 3 * idleCallNanos + COPY_NANOS ? took : 0;
            }
            return slowNanos > (before - start) / 3;
        }
    }

    /** Has the library move this rank's operations on. Tools do not see it. */
    static void nudge(Call call, long status) {
        // An operation that fails meanwhile tells that to whoever awaits it.
        int _ = PMPI_Iprobe.call(RANK, UNUSED_TAG, MPI_COMM_WORLD, call.word(), status);
    }
}
