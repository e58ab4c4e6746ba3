package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.os.OperatingSystem;
import java.lang.invoke.MethodHandle;
import java.time.Duration;
import java.util.Set;

/** What the lifecycle manager must know about a library that has started. */
public interface Protocol {
    /** Returns this process's number in the job. */
    int rank();

    /** Returns the number of processes in the job. */
    int size();

    /** Returns the thread level that the library granted. */
    Threading threading();

    /** Returns the handle that a raw binding uses for a function. It is asked at that function's first call. */
    default MethodHandle adaptRaw(String function, MethodHandle handle) {
        return handle;
    }

    /** Returns the functions that start the library, which a raw call must not run again. */
    Set<String> initializers();

    /** Returns the functions that end the library. A raw call of one closes the runtime in order instead. */
    Set<String> finalizers();

    /** Tells whether the level that the library itself runs at lets any thread end it, while no other is inside. */
    default boolean endsOnAnyThread() {
        return true;
    }

    /** Tells whether other code has started the library, so that {@link #finish} leaves the finalize to that code. */
    default boolean joined() {
        return false;
    }

    /** Lets the other ranks know that this one is closing, without waiting for them. It runs at most once. */
    default void announceClosing() {}

    /** Waits for a while, and returns true only if every rank that {@link #finish} waits for is known to be closing. */
    default boolean allAreClosing(Duration wait) {
        return size() == 1;
    }

    /** Comes before any library's {@link #finish}, during which this one would not serve the ranks that still use it. */
    default void serveUntilAllAreClosing() {}

    /** Finalizes the library. This is collective, and runs at most once. */
    void finish();

    /** Tells whether {@link #finish} also ends the other runtimes of this process, whose own must then not run. */
    default boolean finishesOthers() {
        return false;
    }

    /** Arranges, through {@link OperatingSystem#atExit}, for the library to end the whole job when this process exits. */
    void abortAtExit();
}
