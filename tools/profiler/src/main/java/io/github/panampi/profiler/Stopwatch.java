package io.github.panampi.profiler;

/**
 * A clock that stands still while the profiler is paused.
 *
 * @param base its reading if it stands, and else what to subtract from {@link System#nanoTime}
 */
record Stopwatch(boolean running, long base) {
    long at(long nanoTime) {
        return running ? nanoTime - base : base;
    }
}
