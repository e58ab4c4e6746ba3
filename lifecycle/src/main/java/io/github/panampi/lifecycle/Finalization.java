package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.ending.Shutdown;
import io.github.panampi.lifecycle.loader.RankScript;
import io.github.panampi.lifecycle.loader.SignalHandlers;
import io.github.panampi.lifecycle.memory.Pool;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finalizes and releases the libraries of this process.
 *
 * <p>Two runtimes in one process share their transport and their link to the launcher, and one's finalize may end both.
 * So nothing is finalized until the last of them has closed.
 */
final class Finalization {
    private static final List<NativeRuntime> STARTED = new ArrayList<>();
    private static final List<NativeRuntime> OPEN = new ArrayList<>();
    private static @Nullable String finished;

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

    /** Tells whether a library has started and is not yet finalized. */
    static synchronized boolean outstanding() {
        return !STARTED.isEmpty();
    }

    static void closed(NativeRuntime runtime) {
        List<NativeRuntime> ending;
        synchronized (Finalization.class) {
            OPEN.remove(runtime);
            if (!OPEN.isEmpty() || JobEnd.failing()) {
                return;
            }
            ending = List.copyOf(STARTED.reversed());
            finished = runtime.family();
        }
        try (SignalHandlers _ = SignalHandlers.save()) {
            finish(ending);
        } finally {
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

    private static void finish(List<NativeRuntime> ending) {
        for (NativeRuntime each : ending) {
            if (each.protocol().finishesOthers()) {
                each.protocol().finish();
                return;
            }
        }
        for (NativeRuntime each : ending) {
            each.protocol().finish();
        }
    }
}
