package io.github.panampi.checker;

import io.github.panampi.checker.analysis.Analysis;
import io.github.panampi.checker.log.LogReader;
import io.github.panampi.tool.Link;
import io.github.panampi.tool.ToolContext;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * The part of rank 0 that reads all logs, has them judged, and ends the job at a mistake. Each log has a thread, and one more
 * keeps the time. The hub's lock guards the analysis.
 */
final class Hub {
    static final String THREAD = "panampi-checker-hub";
    static final int GO_ON = 1;

    private static final int HOLD = 2;
    private static final long LOOK_NANOS = 100_000_000;

    /** The time between two judgements, in which a rank sends what it had at the first unless it gets no core. */
    private static final long PERIOD_NANOS = 250_000_000;

    /** Time for the verdict to be printed, before a failing rank 0 may print why it fails. */
    private static final long PRINTING_NANOS = 300_000_000;

    private static final int FIRST_ROOM = 1 << 16;

    private final ToolContext context;
    private final Analysis analysis;
    private final List<Link> links;
    private long judged = System.nanoTime();
    private int connected;

    /** The reads of all links since the last judgement. */
    private int reads;

    private volatile boolean stopped;
    private volatile boolean verdict;

    private Hub(ToolContext context, List<Link> links) {
        this.context = context;
        this.links = links;
        analysis = new Analysis(links.size());
        connected = links.size();
    }

    /** Starts to read the ranks' links, which are in their order. */
    static Hub start(ToolContext context, List<Link> links) {
        Hub hub = new Hub(context, links);
        for (int rank = 0; rank < links.size(); rank++) {
            Link link = links.get(rank);
            LogReader log = hub.analysis.logOf(rank);
            hub.start(() -> hub.listen(link, log));
        }
        hub.start(hub::keepTime);
        return hub;
    }

    /** Tells whether the job is being ended for a mistake. */
    boolean hasVerdict() {
        return verdict;
    }

    private void start(Runnable work) {
        Thread thread = new Thread(work, THREAD);
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((_, thrown) -> fail(thrown));
        thread.start();
    }

    /** After a mistake the link stays open and unread, so its rank soon stands still. */
    private void listen(Link link, LogReader log) {
        ByteBuffer bytes = ByteBuffer.allocate(FIRST_ROOM);
        try {
            for (int count; (count = link.in().read(bytes.array(), bytes.position(), bytes.remaining())) >= 0; ) {
                int needed =
                        receive(log, bytes.position(bytes.position() + count).flip());
                if (stopped) {
                    return;
                }
                bytes = needed > bytes.capacity()
                        ? ByteBuffer.allocate(2 * needed).put(bytes)
                        : bytes.compact();
            }
        } catch (IOException rankIsGone) {
            // The launcher ends the job.
        }
        hangUp(link);
    }

    private synchronized void hangUp(Link link) {
        connected--;
        try {
            link.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized int receive(LogReader log, ByteBuffer bytes) {
        try {
            int needed = log.receive(bytes);
            reads++;
            judgeIfDue();
            return needed;
        } catch (RuntimeException | Error thrown) {
            fail(thrown);
            return 0;
        }
    }

    private void keepTime() {
        do {
            LockSupport.parkNanos(LOOK_NANOS);
        } while (judgeIfDue());
    }

    /** Returns whether there is more to judge. */
    private synchronized boolean judgeIfDue() {
        if (stopped || connected == 0) {
            return false;
        }
        long now = System.nanoTime();
        // The analysis waits some judgements for a log that lags, so one rank's reads alone must not bring those on.
        if (analysis.answerIsDue() || now - judged >= PERIOD_NANOS || (reads >= links.size() && analysis.isFull())) {
            try {
                analysis.setTime(now);
                judge();
            } catch (RuntimeException | Error thrown) {
                fail(thrown);
            }
            judged = System.nanoTime();
            reads = 0;
        }
        return true;
    }

    private void judge() {
        List<Integer> goingOn = new ArrayList<>();
        Optional<String> mistake = analysis.judge(goingOn::add);
        if (mistake.isPresent()) {
            stop(mistake.get());
            return;
        }
        if (goingOn.size() == links.size()) {
            for (String warning : analysis.takeWarnings()) {
                System.err.print("panampi: warning: " + warning + "\n");
            }
        }
        for (int rank : goingOn) {
            answer(rank, GO_ON);
        }
    }

    /** Call it before the lock is given up, so that no thread judges what a failure has left half done. */
    private void fail(Throwable thrown) {
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        stop("the checker itself has failed: " + trace);
    }

    private synchronized void stop(String message) {
        if (stopped) {
            return;
        }
        stopped = true;
        // The others must know before this rank is gone.
        for (int rank = 1; rank < links.size(); rank++) {
            answer(rank, HOLD);
        }
        start(() -> {
            verdict = true;
            context.abort(message);
        });
        LockSupport.parkNanos(PRINTING_NANOS);
        answer(0, HOLD);
    }

    private void answer(int rank, int code) {
        try {
            links.get(rank).out().write(code);
        } catch (IOException rankIsGone) {
            // Then it needs no answer.
        }
    }
}
