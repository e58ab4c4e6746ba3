package io.github.panampi.checker;

import io.github.panampi.checker.log.Events.Question;
import io.github.panampi.tool.ToolContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The thread that sends this rank's log to the {@link Hub}. No other touches the socket, which an interrupt would close. */
final class Uplink {
    static final String THREAD = "panampi-checker";

    private static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** How long a failing rank waits to learn whether a mistake is the cause. */
    private static final long FAILING_MILLIS = 2000;

    /** How long a rank keeps still once there is a verdict. By then rank 0 has ended the job. */
    private static final long HOLD_NANOS = TimeUnit.SECONDS.toNanos(3);

    private record Asking(Question question, CompletableFuture<Boolean> mayGoOn) {}

    private final ToolContext context;
    private final RankLog log;
    private final SocketChannel socket;
    private final @Nullable Hub hub;
    private final AtomicReference<@Nullable Asking> asking = new AtomicReference<>();
    private final Thread thread = Thread.ofPlatform().daemon().name(THREAD).unstarted(this::run);
    private volatile boolean over;

    private Uplink(ToolContext context, RankLog log, Wiring.Ends ends) {
        this.context = context;
        this.log = log;
        socket = ends.own();
        hub = context.rank() == 0 ? Hub.start(context, ends.ofRanks()) : null;
    }

    /** Connects all ranks to rank 0. This is collective. */
    static Uplink open(ToolContext context, RankLog log) {
        try {
            Uplink link = new Uplink(context, log, Wiring.connect(context));
            log.setTaker(link.thread);
            link.thread.start();
            return link;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns once rank 0 has judged all that has happened, unless that ends the job. */
    void ask(Question question) {
        if (over || (hub != null && hub.hasVerdict() && question == Question.FAILING)) {
            return;
        }
        CompletableFuture<Boolean> mayGoOn = new CompletableFuture<>();
        asking.set(new Asking(question, mayGoOn));
        LockSupport.unpark(thread);
        if (over) {
            return;
        }
        if (question == Question.FAILING) {
            if (mayGoOn.completeOnTimeout(true, FAILING_MILLIS, TimeUnit.MILLISECONDS)
                            .join()
                    || hub != null) {
                return;
            }
        } else if (mayGoOn.join()) {
            return;
        }
        // This rank must not print a message of its own, nor end as if all were well.
        for (long start = System.nanoTime(); System.nanoTime() - start < HOLD_NANOS; ) {
            LockSupport.parkNanos(HOLD_NANOS);
        }
        if (question != Question.FAILING) {
            context.abort("rank " + context.rank() + " ends, since the checker on rank 0 has stopped the job");
        }
    }

    private void run() {
        Asking asked = null;
        try (socket) {
            for (long last = System.nanoTime(); asked == null || asked.question == Question.CHECKPOINT; ) {
                LockSupport.parkNanos(PERIOD_NANOS);
                long now = System.nanoTime();
                if (now - last >= PERIOD_NANOS) {
                    log.sites.refill(now - last);
                    log.look();
                    last = now;
                }
                asked = asking.getAndSet(null);
                exchange(asked);
            }
        } catch (IOException rankZeroIsGone) {
            // The launcher ends the job.
        } finally {
            over = true;
            log.setTaker(null);
            for (Asking left : new Asking[] {asked, asking.getAndSet(null)}) {
                if (left != null) {
                    left.mayGoOn.complete(left.question == Question.FAILING);
                }
            }
        }
    }

    private void exchange(@Nullable Asking asked) throws IOException {
        if (asked != null) {
            log.tell(events -> events.asked(asked.question));
        }
        ByteBuffer frame = log.take();
        try {
            while (frame.hasRemaining()) {
                socket.write(frame);
            }
        } catch (IOException rankZeroIsGone) {
            // It may have left an answer behind.
            if (asked == null) {
                throw rankZeroIsGone;
            }
        }
        if (asked != null) {
            ByteBuffer answer = ByteBuffer.allocate(1);
            if (socket.read(answer) < 0) {
                throw new IOException("Rank 0 has not answered");
            }
            asked.mayGoOn.complete(answer.get(0) == Hub.GO_ON);
        }
    }
}
