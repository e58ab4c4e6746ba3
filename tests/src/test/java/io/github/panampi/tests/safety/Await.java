package io.github.panampi.tests.safety;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for a condition. The job's timeout bounds the wait. */
final class Await {
    private Await() {}

    static void until(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
    }

    /** Waits until a thread has passed the runtime's gate and is calling a C function whose name holds a word. */
    static void inside(Thread thread, String word) {
        until(() -> {
            for (StackTraceElement frame : thread.getStackTrace()) {
                if (frame.getClassName().matches("(?i).*\\.Calls\\$.*" + word + ".*")) {
                    return true;
                }
            }
            return false;
        });
    }
}
