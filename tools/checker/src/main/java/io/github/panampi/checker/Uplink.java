package io.github.panampi.checker;

import io.github.panampi.checker.log.Events.Question;
import io.github.panampi.tool.Link;
import io.github.panampi.tool.ToolContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The thread that sends this rank's log to the {@link Hub}. */
final class Uplink {
    static final String THREAD = "panampi-checker";

    private static final long PERIOD_NANOS = 100_000_000;

    /** How long a failing rank waits to learn whether a mistake is the cause. */
    private static final long FAILING_NANOS = 2_000_000_000L;

    /** How long a rank keeps still once there is a verdict. By then rank 0 has ended the job. */
    private static final long HOLD_NANOS = 3_000_000_000L;

    /** A question, and its answer once that has come. It is no future, whose classes take milliseconds to start. */
    private static final class Asking {
        final Question question;
        private final Thread asker = Thread.currentThread();
        private volatile @Nullable Boolean mayGoOn;

        Asking(Question question) {
            this.question = question;
        }

        /** Only the first answer counts. */
        void answer(boolean goOn) {
            if (mayGoOn == null) {
                mayGoOn = goOn;
                LockSupport.unpark(asker);
            }
        }

        /** Returns the answer, or true if none comes in time. An interrupt is kept for later. */
        boolean await(long nanos) {
            boolean interrupted = false;
            for (long start = System.nanoTime(); mayGoOn == null && System.nanoTime() - start < nanos; ) {
                LockSupport.parkNanos(PERIOD_NANOS);
                interrupted |= Thread.interrupted();
            }
            if (interrupted) {
                asker.interrupt();
            }
            return !Boolean.FALSE.equals(mayGoOn);
        }
    }

    private final ToolContext context;
    private final RankLog log;
    private final Link link;
    private final @Nullable Hub hub;
    private final AtomicReference<@Nullable Asking> asking = new AtomicReference<>();
    private final Thread thread = new Thread(this::run, THREAD);
    private volatile boolean over;

    private Uplink(ToolContext context, RankLog log) throws IOException {
        this.context = context;
        this.log = log;
        List<Link> ofRanks = new ArrayList<>();
        link = context.connect(ofRanks::add);
        hub = context.rank() == 0 ? Hub.start(context, ofRanks) : null;
    }

    /** Connects all ranks to rank 0. This is collective. */
    static Uplink open(ToolContext context, RankLog log) {
        try {
            Uplink uplink = new Uplink(context, log);
            log.setTaker(uplink.thread);
            uplink.thread.setDaemon(true);
            uplink.thread.start();
            return uplink;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns once rank 0 has judged all that has happened, unless that ends the job. */
    void ask(Question question) {
        if (over || (hub != null && hub.hasVerdict() && question == Question.FAILING)) {
            return;
        }
        Asking asked = new Asking(question);
        asking.set(asked);
        LockSupport.unpark(thread);
        if (over) {
            return;
        }
        if (question == Question.FAILING ? asked.await(FAILING_NANOS) || hub != null : asked.await(Long.MAX_VALUE)) {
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
        try (link) {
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
                    left.answer(left.question == Question.FAILING);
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
            link.out().write(frame.array(), frame.arrayOffset(), frame.limit());
        } catch (IOException rankZeroIsGone) {
            // It may have left an answer behind.
            if (asked == null) {
                throw rankZeroIsGone;
            }
        }
        if (asked != null) {
            int answer = link.in().read();
            if (answer < 0) {
                throw new IOException("Rank 0 has not answered");
            }
            asked.answer(answer == Hub.GO_ON);
        }
    }
}
