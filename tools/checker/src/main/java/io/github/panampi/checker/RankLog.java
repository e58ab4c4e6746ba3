package io.github.panampi.checker;

import io.github.panampi.checker.Sites.Located;
import io.github.panampi.checker.log.Events;
import io.github.panampi.checker.log.Line;
import io.github.panampi.checker.log.LogWriter;
import io.github.panampi.checker.log.Outcome;
import io.github.panampi.checker.log.Site;
import io.github.panampi.tool.Activity;
import io.github.panampi.tool.CommInfo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** This rank's log. The program's threads write to it, and the {@link Uplink}'s takes it away. */
final class RankLog {
    /** A rank that is this far ahead of the analysis waits for it. */
    private static final int MOST_BYTES = 1 << 20;

    private static final long REST_NANOS = 200_000;

    /** A call that has not returned. */
    static final class Open {
        private final int number;
        private final @Nullable Activity call;
        private final Thread thread = Thread.currentThread();
        private int looks;

        private Open(int number, @Nullable Activity call) {
            this.number = number;
            this.call = call;
        }
    }

    final Sites sites = new Sites();

    private final LogWriter writer = new LogWriter();
    private final List<Open> open = new ArrayList<>();
    private final Set<Long> introduced = new HashSet<>();
    private volatile @Nullable Thread taker;
    private volatile boolean full;
    private int rank;
    private int size;
    private boolean concurrent;
    private @Nullable Thread onlyThread;
    private boolean severalThreads;
    private long lastComm;
    private int calls;

    synchronized void open(int ownRank, int ranks, boolean mayOverlap) {
        rank = ownRank;
        size = ranks;
        concurrent |= mayOverlap;
    }

    synchronized int rank() {
        return rank;
    }

    synchronized int size() {
        return size;
    }

    /** Sets the thread to wake when the log is full, or null once nobody takes it any more. */
    void setTaker(@Nullable Thread thread) {
        taker = thread;
    }

    /** Logs the beginning of a call. Give the call itself if it may last. */
    Open begin(Located located, CommInfo comm, long[] requests, @Nullable Activity call) {
        for (Thread other = taker; full && other != null; other = taker) {
            LockSupport.unpark(other);
            LockSupport.parkNanos(REST_NANOS);
        }
        return write(located.site(), located.line(), comm, requests, call);
    }

    @SuppressWarnings("ReferenceEquality")
    private synchronized Open write(Site site, Line line, CommInfo comm, long[] requests, @Nullable Activity call) {
        if (comm.id() != lastComm && comm.id() != CommInfo.UNKNOWN) {
            lastComm = comm.id();
            if (introduced.add(lastComm)) {
                writer.comm(comm);
            }
        }
        // The thread that tests for the futures, and the one that ends the runtime, start nothing that others wait for.
        if (concurrent
                && !severalThreads
                && site.role() != Site.Role.TEST
                && !line.place().isEmpty()) {
            severalThreads = onlyThread != null && onlyThread != Thread.currentThread();
            onlyThread = Thread.currentThread();
            if (severalThreads) {
                writer.severalThreads();
            }
        }
        writer.began(site, line, requests);
        Open begun = new Open(calls++, call);
        open.add(begun);
        if (writer.size() > MOST_BYTES) {
            full = true;
        }
        return begun;
    }

    synchronized void end(Open call, boolean failed, List<Outcome> outcomes) {
        open.remove(open.lastIndexOf(call));
        writer.returned(call.number, failed, outcomes);
    }

    synchronized void forget(CommInfo comm) {
        introduced.remove(comm.id());
    }

    synchronized void tell(Consumer<Events> event) {
        event.accept(writer);
    }

    /** Logs where the calls are that have lasted since the last look, and whether the rank is stuck in them. */
    void look() {
        List<Open> lasting;
        boolean threads;
        synchronized (this) {
            lasting = open.stream().filter(call -> call.looks++ > 0).toList();
            threads = concurrent;
        }
        for (Open call : lasting) {
            if (call.looks == 2 && call.call != null && !call.thread.isVirtual()) {
                locate(call, Sites.lineOf(call.call));
            }
        }
        if (!lasting.isEmpty()) {
            boolean stuck = !threads
                    || OtherThreads.allWait(
                            lasting.stream().map(call -> call.thread).toList());
            tell(events -> events.waiting(stuck));
        }
    }

    private synchronized void locate(Open call, Line line) {
        if (open.contains(call)) {
            writer.located(call.number, line);
        }
    }

    synchronized byte[] take() {
        full = false;
        return writer.take();
    }
}
