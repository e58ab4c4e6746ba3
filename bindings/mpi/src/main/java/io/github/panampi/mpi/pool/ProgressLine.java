package io.github.panampi.mpi.pool;

import io.github.panampi.lifecycle.os.Libc;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Counts a pool's tasks, and shows the count on standard error once it is asked to. */
final class ProgressLine implements AutoCloseable {
    /** A launcher stands between a rank and the terminal, so only who starts the launcher can tell. */
    private static final String PROPERTY = "panampi.terminal";

    private static final int STANDARD_ERROR = 2;
    private static final long TERMINAL_MILLIS = 200;
    private static final long LOG_MILLIS = 10_000;
    private static final String CLEAR_LINE = "\r\033[K";
    /** Returns to the start of the line as a carriage return would. Some launchers hold output back until a newline. */
    private static final String UP_AND_NEWLINE = "\033[A\n";

    private final long start = System.nanoTime();
    private long done;
    private long expected;
    private boolean openEnded;

    private @Nullable ScheduledExecutorService ticker;
    private boolean terminal;
    private boolean onScreen;
    private long logged;
    private boolean closed;

    /** Adds tasks to the total. A negative number says that more will come than can be told. */
    synchronized void expect(long tasks) {
        openEnded |= tasks < 0;
        expected += Math.max(0, tasks);
    }

    /** Takes the line away after the last task, since the program is then likely to print a result. */
    synchronized void done(int tasks) {
        done += tasks;
        if (onScreen && isIdle()) {
            onScreen = false;
            System.err.print(CLEAR_LINE + UP_AND_NEWLINE);
            System.err.flush();
        }
    }

    private boolean isIdle() {
        return !openEnded && done == expected;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It ends with the executor.
    synchronized void show() {
        if (ticker == null && !closed) {
            String setting = System.getProperty(PROPERTY);
            terminal = setting == null ? writesToTerminal() : Boolean.parseBoolean(setting);
            long period = terminal ? TERMINAL_MILLIS : LOG_MILLIS;
            ticker = Executors.newSingleThreadScheduledExecutor(
                    Thread.ofPlatform().name("panampi-pool-progress").daemon().factory());
            ticker.scheduleWithFixedDelay(this::tick, period, period, TimeUnit.MILLISECONDS);
        }
    }

    private static boolean writesToTerminal() {
        return (int) Libc.call(Libc.function("isatty"), STANDARD_ERROR, 0, 0) == 1;
    }

    private synchronized void tick() {
        if (!closed && (terminal ? !isIdle() : done > logged)) {
            onScreen = terminal;
            logged = done;
            print(true);
        }
    }

    private void print(boolean running) {
        String text = text(Duration.ofNanos(System.nanoTime() - start), running);
        System.err.print(!terminal ? text + "\n" : CLEAR_LINE + text + (running ? UP_AND_NEWLINE : "\n"));
        System.err.flush();
    }

    private String text(Duration spent, boolean running) {
        boolean partly = !openEnded && done < expected;
        String text = grouped(done) + (partly ? " of " + grouped(expected) : "")
                + (done == 1 && !partly ? " task" : " tasks") + " done in " + clock(spent);
        return running && partly && done > 0
                ? text + ", about "
                        + clock(Duration.ofMillis((long) ((double) spent.toMillis() * (expected - done) / done)))
                        + " left"
                : text;
    }

    private static String grouped(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    private static String clock(Duration time) {
        return String.format(Locale.ROOT, "%d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
    }

    /** Leaves the final count on a line of its own. */
    @Override
    public synchronized void close() {
        closed = true;
        onScreen = false;
        if (ticker != null) {
            ticker.shutdown();
            print(false);
        }
    }
}
