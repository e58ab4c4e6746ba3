package io.github.panampi.lifecycle.tools;

import io.github.panampi.tool.Interceptor;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Tool;
import io.github.panampi.tool.ToolContext;
import io.github.panampi.tool.Transfer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Reports each call that lasts too long, once. It never ends the job: a long wait is not always a deadlock. */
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

        @Nullable
        Stay seen;

        long seenAt;
        boolean reported;
    }

    /** One call. The invocation is reused, so it cannot tell two calls apart. */
    private static final class Stay {
        final Invocation call;

        Stay(Invocation call) {
            this.call = call;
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
        Watched watched = mine.get();
        Stay outer = watched.stay;
        watched.stay = new Stay(call);
        try {
            call.proceed();
        } finally {
            watched.stay = outer;
        }
    }

    private void patrol() {
        long period = Math.min(patience / 4, TimeUnit.SECONDS.toNanos(1));
        while (true) {
            LockSupport.parkNanos(period);
            threads.removeIf(watched -> !watched.thread.isAlive());
            threads.forEach(this::inspect);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void inspect(Watched watched) {
        Stay stay = watched.stay;
        if (stay != watched.seen) {
            watched.seen = stay;
            watched.seenAt = System.nanoTime();
            watched.reported = false;
        } else if (stay != null && !watched.reported && System.nanoTime() - watched.seenAt >= patience) {
            watched.reported = true;
            try {
                String report = report(watched.thread, stay.call);
                if (watched.stay == stay) {
                    System.err.print(report);
                    System.err.flush();
                }
            } catch (IndexOutOfBoundsException returnedMeanwhile) {
                watched.seen = null;
            }
        }
    }

    private String report(Thread thread, Invocation call) {
        StringBuilder text = new StringBuilder("panampi: " + who + " has been in "
                + call.function().name() + details(call.peer(), call.tag(), call.communicator()) + " for " + seconds
                + " s on thread \"" + thread.getName() + "\"\n");
        List<String> awaited = awaited(call);
        awaited.stream().limit(MOST_LISTED).forEach(line -> text.append("\twaiting for " + line + "\n"));
        if (awaited.size() > MOST_LISTED) {
            text.append("\tand for " + (awaited.size() - MOST_LISTED) + " more\n");
        }
        call.caller().ifPresent(line -> text.append("\tat " + line + "\n"));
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
