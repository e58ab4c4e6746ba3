package io.github.panampi.lifecycle.tools;

import io.github.panampi.tool.Activity;
import io.github.panampi.tool.Interceptor;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Span;
import io.github.panampi.tool.Tool;
import io.github.panampi.tool.ToolContext;
import io.github.panampi.tool.Transfer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Reports each call or span that lasts too long, once. It never ends the job: a long wait is not always a deadlock. */
final class Watchdog implements Tool, Interceptor {
    static final String PROPERTY = "panampi.watchdog";

    private static final int MOST_LISTED = 8;
    private static final double MOST_SECONDS = 1e9;

    private final String seconds;
    private final long patience;
    private final Queue<Watched> threads = new ConcurrentLinkedQueue<>();
    private final ThreadLocal<Watched> mine = ThreadLocal.withInitial(this::watchThisThread);
    private volatile String who = "a rank that is starting";

    /** A calling thread only marks where it is. The watching thread reads the clock. */
    private static final class Watched {
        final Thread thread = Thread.currentThread();
        volatile @Nullable Stay stay;
    }

    /** One call or span. Those objects are reused, so they cannot tell two stays apart. */
    private static final class Stay {
        final Activity activity;
        final @Nullable Stay outer;
        volatile boolean over;
        boolean seen;
        long seenAt;
        boolean reported;

        Stay(Activity activity, @Nullable Stay outer) {
            this.activity = activity;
            this.outer = outer;
        }
    }

    private Watchdog(BigDecimal seconds) {
        this.seconds = seconds.stripTrailingZeros().toPlainString();
        this.patience = (long) (seconds.doubleValue() * TimeUnit.SECONDS.toNanos(1));
    }

    static Tool after(String setting) {
        String problem = "-D" + PROPERTY + " must be a number of seconds, 0.001 or more, not '" + setting + "'";
        BigDecimal seconds;
        try {
            seconds = new BigDecimal(setting.strip());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(problem, e);
        }
        if (seconds.doubleValue() < 0.001 || seconds.doubleValue() > MOST_SECONDS) {
            throw new IllegalArgumentException(problem);
        }
        Watchdog watchdog = new Watchdog(seconds);
        Thread.ofPlatform().name("panampi-watchdog").daemon().start(watchdog::patrol);
        return watchdog;
    }

    private Watched watchThisThread() {
        Watched watched = new Watched();
        threads.add(watched);
        return watched;
    }

    @Override
    public Optional<Interceptor> wrap(NativeFunction function) {
        return Optional.of(this);
    }

    @Override
    public void opened(ToolContext context) {
        who = "rank " + context.rank() + " of " + context.size();
    }

    @Override
    public void intercept(Invocation call) {
        // The call must be decoded by its own thread, since that may ask the library.
        var _ = call.transfers();
        enter(call);
        try {
            call.proceed();
        } finally {
            leave();
        }
    }

    @Override
    public Optional<Interceptor> wrapOwn(NativeFunction function) {
        return switch (function.kind()) {
            case COLLECTIVE, WAIT_ALL, SYNCHRONIZATION -> Optional.of(this::interceptOwn);
            default -> Optional.empty();
        };
    }

    /** A span says more than the calls that panampi makes in it. */
    private void interceptOwn(Invocation call) {
        if (mine.get().stay == null) {
            intercept(call);
        } else {
            call.proceed();
        }
    }

    @Override
    public void spanBegan(Span span) {
        if (mayWait(span)) {
            enter(span);
        }
    }

    @Override
    public void spanEnded(Span span) {
        if (mayWait(span)) {
            leave();
        }
    }

    private static boolean mayWait(Span span) {
        return switch (span.kind()) {
            case EMULATION, WAITING, COMPARISON -> true;
            case COPYING, ENCODING, CLEAN_UP -> false;
        };
    }

    private void enter(Activity activity) {
        Watched watched = mine.get();
        watched.stay = new Stay(activity, watched.stay);
    }

    private void leave() {
        Watched watched = mine.get();
        Stay stay = Objects.requireNonNull(watched.stay);
        stay.over = true;
        watched.stay = stay.outer;
    }

    private void patrol() {
        long period = Math.min(patience / 4, TimeUnit.SECONDS.toNanos(1));
        while (true) {
            LockSupport.parkNanos(period);
            threads.removeIf(watched -> !watched.thread.isAlive());
            threads.forEach(this::inspect);
        }
    }

    /** Reports the innermost stay that has lasted, and then none of those around it. */
    private void inspect(Watched watched) {
        boolean inner = false;
        for (Stay stay = watched.stay; stay != null; stay = stay.outer) {
            if (!stay.seen) {
                stay.seen = true;
                stay.seenAt = System.nanoTime();
            } else if (!inner && !stay.reported && System.nanoTime() - stay.seenAt >= patience) {
                stay.reported = true;
                print(watched.thread, stay);
            }
            stay.reported |= inner;
            inner = stay.reported;
        }
    }

    private void print(Thread thread, Stay stay) {
        try {
            String report = report(thread, stay.activity);
            if (!stay.over) {
                System.err.print(report);
                System.err.flush();
            }
        } catch (IndexOutOfBoundsException returnedMeanwhile) {
            // There is nothing left to report.
        }
    }

    private String report(Thread thread, Activity activity) {
        String what = activity instanceof Invocation call
                ? call.function().name() + details(call.peer(), call.tag(), call.communicator())
                : ((Span) activity).name()
                        + details(
                                activity.peer(),
                                Invocation.NONE,
                                activity.comm().name());
        StringBuilder text = new StringBuilder("panampi: " + who + " has been in " + what + " for " + seconds
                + " s on thread \"" + thread.getName() + "\"\n");
        List<String> awaited = activity instanceof Invocation call ? awaited(call) : List.of();
        awaited.stream().limit(MOST_LISTED).forEach(line -> text.append("\twaiting for " + line + "\n"));
        if (awaited.size() > MOST_LISTED) {
            text.append("\tand for " + (awaited.size() - MOST_LISTED) + " more\n");
        }
        activity.caller().ifPresent(line -> text.append("\tat " + line + "\n"));
        return text.toString();
    }

    /** Returns the requests that the call waits for, and the half of a send-receive that its heading leaves out. */
    private static List<String> awaited(Invocation call) {
        List<String> lines = new ArrayList<>();
        for (Transfer transfer : call.transfers()) {
            String details = details(transfer.peer(), transfer.tag(), transfer.communicator());
            if (!transfer.function().equals(call.function())) {
                lines.add(transfer.function().name() + details);
            } else if (transfer.tag() != Invocation.NONE
                    && (transfer.peer() != call.peer() || transfer.tag() != call.tag())) {
                lines.add("a message" + details);
            }
        }
        return lines;
    }

    private static String details(int peer, int tag, String communicator) {
        StringJoiner details = new StringJoiner(", ", " (", ")").setEmptyValue("");
        if (peer != Invocation.NONE) {
            details.add(peer == Invocation.ANY ? "any peer" : "peer " + peer);
        }
        if (tag != Invocation.NONE) {
            details.add(tag == Invocation.ANY ? "any tag" : "tag " + tag);
        }
        if (!communicator.isEmpty()) {
            details.add(communicator);
        }
        return details.toString();
    }
}
