package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.ending.Shutdown;
import io.github.panampi.lifecycle.ending.Unwinding;
import io.github.panampi.lifecycle.loader.RankScript;
import io.github.panampi.lifecycle.loader.SignalHandlers;
import io.github.panampi.lifecycle.memory.Pool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Closes the runtimes of this process, and decides when their libraries are finalized.
 *
 * <p>The finalize waits for all ranks, and a rank that calls {@code close()} may be about to throw while the others wait
 * for its messages. So the finalize runs only when that cannot be: the program's part is known to have ended well, or
 * all ranks are known to be closing. Until then it is left for the end of the program.
 *
 * <p>Two runtimes in one process share their transport and their link to the launcher, and one's finalize may end both.
 * So nothing is finalized until the last of them has closed.
 */
final class Finalization {
    /** Held for the whole of a close. The class's own lock, which guards the fields, is never held for long. */
    private static final Object CLOSING = new Object();

    private static final List<NativeRuntime> STARTED = new ArrayList<>();
    private static final List<NativeRuntime> OPEN = new ArrayList<>();
    private static @Nullable String finished;
    private static volatile boolean left;
    private static long leftAt;

    private Finalization() {}

    static synchronized void checkNotFinished(String family) {
        if (finished != null) {
            throw new IllegalStateException(family + " cannot be opened, because closing " + finished
                    + " has ended this process's part in the job. Open both before closing either.");
        }
        if (Shutdown.begun()) {
            throw new IllegalStateException(family + " cannot be opened while the JVM is shutting down");
        }
    }

    static synchronized void opened(NativeRuntime runtime) {
        STARTED.add(runtime);
        OPEN.add(runtime);
    }

    /** Returns the runtimes that have not closed, newest first. */
    static synchronized List<NativeRuntime> open() {
        return List.copyOf(OPEN.reversed());
    }

    /** Returns the runtimes that are not finalized, newest first. */
    static synchronized List<NativeRuntime> started() {
        return List.copyOf(STARTED.reversed());
    }

    /** Tells whether a library has started and is not yet finalized. */
    static synchronized boolean outstanding() {
        return !STARTED.isEmpty();
    }

    /** Tells whether the program has closed all its runtimes, and their finalize is left for its end. */
    static boolean left() {
        return left;
    }

    static synchronized boolean openedOnThisThread() {
        return !STARTED.isEmpty() && STARTED.getFirst().openedOnThisThread();
    }

    /** Closes a runtime on a rank that may be failing. */
    static void close(NativeRuntime runtime, Unwinding unwinding) {
        awaitVerdict();
        close(runtime, unwinding, false);
    }

    /** Closes a runtime whose program has ended well. */
    static void closeInOrder(NativeRuntime runtime) {
        awaitVerdict();
        close(runtime, Unwinding.NONE, true);
    }

    /** A close may lead to another, as when a scope owns a runtime. The shutdown then waits for it, not the reverse. */
    private static void awaitVerdict() {
        if (!Thread.holdsLock(CLOSING)) {
            ShutdownHook.awaitVerdict();
        }
    }

    /** Does what is still to do when the program has ended without a failure. */
    static void atTheEnd() {
        for (NativeRuntime runtime : open()) {
            // Code that has started a library also finalizes it, which frees everything.
            if (runtime.mayEndOnThisThread() || !runtime.protocol().joined()) {
                close(runtime, Unwinding.NONE, true);
            }
        }
        synchronized (CLOSING) {
            if (left) {
                left = false;
                idledSince(leftAt);
                finish();
            }
        }
    }

    private static void close(NativeRuntime runtime, Unwinding unwinding, boolean endedWell) {
        synchronized (CLOSING) {
            if (!runtime.usable() || runtime.closing) {
                return;
            }
            runtime.reserve();
            runtime.closing = true;
            runtime.background().stop();
            try {
                // What shows outside the library cannot be left for later, nor can what other code will finalize.
                if (!runtime.visibleResources.isEmpty() || allJoined()) {
                    try (TimeLimit _ = TimeLimit.ifFailing(unwinding)) {
                        runtime.releaseAll();
                    }
                }
            } finally {
                try {
                    if (open().size() > 1) {
                        runtime.leave();
                    }
                } finally {
                    if (wasLast(runtime)) {
                        finishOrLeave(runtime, unwinding, endedWell);
                    }
                }
            }
        }
    }

    private static synchronized boolean wasLast(NativeRuntime runtime) {
        if (OPEN.size() > 1) {
            OPEN.remove(runtime);
            return false;
        }
        finished = runtime.family();
        return true;
    }

    private static void finishOrLeave(NativeRuntime last, Unwinding unwinding, boolean endedWell) {
        if (JobEnd.failing()) {
            return;
        }
        Protocol protocol = finalizer();
        for (Protocol each : finishing(started())) {
            each.announceClosing();
        }
        boolean safe = endedWell || allJoined();
        if (!safe) {
            long start = System.nanoTime();
            // A sign of an exception only shortens the wait. Duration's own division would load BigDecimal.
            long millis = TimeLimit.PATIENCE.toMillis() / (unwinding.possible() ? 10 : 2);
            safe = protocol.allAreClosing(Duration.ofMillis(millis));
            idledSince(start);
        }
        if (safe) {
            finish();
        } else {
            try {
                last.leave();
            } finally {
                leftAt = System.nanoTime();
                forgetOpen();
                left = true;
            }
        }
    }

    private static synchronized void forgetOpen() {
        OPEN.clear();
    }

    private static void idledSince(long start) {
        started().getFirst().idled(System.nanoTime() - start);
    }

    private static boolean allJoined() {
        for (NativeRuntime each : started()) {
            if (!each.protocol().joined()) {
                return false;
            }
        }
        return true;
    }

    /** Returns the protocol whose finalize waits for the other ranks. */
    private static Protocol finalizer() {
        List<NativeRuntime> ending = started();
        for (NativeRuntime each : ending) {
            if (each.protocol().finishesOthers()) {
                return each.protocol();
            }
        }
        return ending.getFirst().protocol();
    }

    /** Returns the protocols whose finalize runs, in that order. */
    private static List<Protocol> finishing(List<NativeRuntime> ending) {
        List<Protocol> protocols = new ArrayList<>();
        for (NativeRuntime each : ending) {
            protocols.add(each.protocol());
        }
        return finalizer().finishesOthers() ? List.of(finalizer()) : protocols;
    }

    /** The order is that of opening, and so the same on all ranks in whatever order they have closed. */
    private static void finish() {
        List<NativeRuntime> ending = started();
        StallWatch.closer = Thread.currentThread();
        try {
            windUp(ending);
        } finally {
            forgetOpen();
            if (!JobEnd.failing()) {
                finalizeAndUnload(ending);
            }
        }
    }

    private static void windUp(List<NativeRuntime> ending) {
        if (!ending.isEmpty() && !JobEnd.failing()) {
            try {
                ending.getFirst().windUp();
            } finally {
                windUp(ending.subList(1, ending.size()));
            }
        }
    }

    private static void finalizeAndUnload(List<NativeRuntime> ending) {
        try (SignalHandlers _ = SignalHandlers.save()) {
            for (Protocol each : finishing(ending)) {
                each.serveUntilAllAreClosing();
            }
            for (Protocol each : finishing(ending)) {
                each.finish();
            }
        } finally {
            StallWatch.closer = null;
            RankScript.closed();
            synchronized (Finalization.class) {
                STARTED.clear();
            }
            for (NativeRuntime each : ending) {
                each.library().close();
            }
            Pool.drain();
        }
    }
}
