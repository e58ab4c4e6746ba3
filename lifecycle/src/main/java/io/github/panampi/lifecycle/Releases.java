package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.ending.Unwinding;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Decides when a runtime's closed handles are released, and keeps the releases that are put off, in their order. */
final class Releases {
    enum Timing {
        /** While the runtime is open: at once, unless an exception is passing, and then before the next call. */
        UNLESS_UNWINDING,
        NOW,
        /** At the end of the program, from the first that waits for other ranks on. */
        AT_THE_END
    }

    private final CallGate gate;
    private final Queue<Runnable> postponed = new ConcurrentLinkedQueue<>();
    private volatile Timing timing = Timing.UNLESS_UNWINDING;

    Releases(CallGate gate) {
        this.gate = gate;
    }

    void setTiming(Timing next) {
        timing = next;
    }

    /** Tells whether a release that waits for other ranks, or one that does not, belongs to the end of the program. */
    boolean leftForTheEnd(boolean waits) {
        return timing == Timing.AT_THE_END && (waits || owed());
    }

    /** Returns the signs of an exception on this thread, as far as they matter now. */
    Unwinding unwinding(List<Throwable> olderExceptions) {
        return timing == Timing.UNLESS_UNWINDING ? Unwinding.ofThisThread(olderExceptions) : Unwinding.NONE;
    }

    boolean owed() {
        return !postponed.isEmpty();
    }

    void postpone(Runnable release) {
        postponed.add(release);
        gate.update();
    }

    /** Runs what was put off, since a call shows that the rank has survived its exception. */
    void catchUp() {
        if (owed() && !leftForTheEnd(true)) {
            // The same exception may go on to close a request or a local handle, which is no sign of survival.
            Unwinding unwinding = unwinding(List.of());
            if (!unwinding.certain()) {
                try (TimeLimit _ = TimeLimit.ifFailing(unwinding)) {
                    runPostponed();
                }
            }
        }
    }

    private void runPostponed() {
        try {
            for (Runnable release = postponed.poll(); release != null; release = postponed.poll()) {
                release.run();
            }
        } finally {
            // The other ranks wait for the rest even if one has failed.
            if (owed()) {
                runPostponed();
            }
            gate.update();
        }
    }
}
