package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.ending.Shutdown;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.time.Duration;

/** Stands between Java and a native library, for the tools. Raw and typed calls alike are linked through it. */
public interface Interposer {
    /**
     * Returns the handle to call for a function.
     *
     * @param type the handle's, which may have a long where the callee has an int
     */
    MethodHandle link(String function, MethodType type, Callee callee);

    /** Tells whether some tool wraps one of the program's functions. */
    boolean wraps(String function);

    /** Tells whether this thread is running a tool. What it creates then outlives the program's handles. */
    boolean inTool();

    /**
     * Runs once the library has started, before the program gets the runtime.
     *
     * @param typed the typed API's object for the runtime
     */
    void opened(Object typed, int rank, int size);

    /** Reports time that has passed in a close, or since one, in which the program made no call. */
    void idled(Duration time);

    /**
     * Runs after the program's handles and memory are gone and before the native finalize. Calls still work.
     *
     * @param releaseHandles frees what the tools have created
     */
    void closing(Runnable releaseHandles);

    /** Runs in place of {@link #closing} on a rank that is failing, which must not communicate. */
    void failing();

    /** Ends the job because a tool has failed. It returns only while the JVM shuts down, with what to throw. */
    static RuntimeException endJob(RuntimeException failure) {
        if (Shutdown.begun()) {
            JobEnd.failedWhileEnding(failure);
        } else {
            JobEnd.fail(failure);
        }
        return failure;
    }
}
