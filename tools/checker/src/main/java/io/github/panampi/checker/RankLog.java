package io.github.panampi.checker;

import io.github.panampi.checker.Sites.Located;
import io.github.panampi.checker.log.Events;
import io.github.panampi.checker.log.Line;
import io.github.panampi.checker.log.LogWriter;
import io.github.panampi.checker.log.Memo;
import io.github.panampi.checker.log.Outcome;
import io.github.panampi.checker.log.Site;
import io.github.panampi.tool.Caller;
import io.github.panampi.tool.CommInfo;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** This rank's log. The program's threads write to it, and the {@link Uplink}'s takes it away. */
final class RankLog {
    private static final long REST_NANOS = 200_000;

    /** A call that has not returned. It is reused afterwards, so that a loop of calls leaves the collector nothing to do. */
    private static final class Open {
        private int number;
        private @Nullable Caller call;
        private Thread thread = Thread.currentThread();
        private @Nullable Open earlier;
        private int looks;
    }

    /** An open call at one look. */
    private record Lasting(int number, @Nullable Caller call, Thread thread, int looks) {}

    final Sites sites = new Sites();

    private final LogWriter writer = new LogWriter();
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

    /** The latest of the calls that have not returned. */
    private @Nullable Open open;

    private @Nullable Open spare;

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
    void begin(Located located, CommInfo comm, long[] requests, @Nullable Caller call) {
        if (full) {
            awaitRoom();
        }
        write(located, comm, requests, call);
    }

    private void awaitRoom() {
        for (Thread other = taker; full && other != null; other = taker) {
            LockSupport.unpark(other);
            LockSupport.parkNanos(REST_NANOS);
        }
    }

    private synchronized void write(Located located, CommInfo comm, long[] requests, @Nullable Caller call) {
        long id = comm.id();
        if (id != lastComm && id != CommInfo.UNKNOWN) {
            lastComm = id;
            if (introduced.add(id)) {
                writer.comm(comm);
            }
        }
        if (concurrent && !severalThreads) {
            countThread(located.site(), located.line());
        }
        if (requests.length == 0) {
            writer.began(located.site(), located.line(), located.beginning());
        } else {
            writer.began(located.site(), located.line(), requests);
        }
        Open begun = spare == null ? new Open() : spare;
        spare = null;
        begun.number = calls++;
        begun.call = call;
        begun.thread = Thread.currentThread();
        begun.earlier = open;
        begun.looks = 0;
        open = begun;
        if (writer.isFull()) {
            full = true;
        }
    }

    /** The thread that tests for the futures, and the one that ends the runtime, start nothing that others wait for. */
    @SuppressWarnings("ReferenceEquality")
    private void countThread(Site site, Line line) {
        if (site.role() != Site.Role.TEST && !line.place().isEmpty()) {
            severalThreads = onlyThread != null && onlyThread != Thread.currentThread();
            onlyThread = Thread.currentThread();
            if (severalThreads) {
                writer.severalThreads();
            }
        }
    }

    /** Logs the end of this thread's latest call. */
    synchronized void end(boolean failed, List<Outcome> outcomes) {
        writer.returned(close(), failed, outcomes);
    }

    /** Does the same for a blocking call that ends well again and again. */
    synchronized void end(List<Outcome> outcomes, Memo memo) {
        writer.returned(close(), outcomes, memo);
    }

    /** Takes this thread's latest call off the list, and returns its number. */
    @SuppressWarnings("ReferenceEquality")
    private int close() {
        Thread thread = Thread.currentThread();
        Open later = null;
        Open call = Objects.requireNonNull(open);
        while (call.thread != thread) {
            later = call;
            call = Objects.requireNonNull(call.earlier);
        }
        if (later == null) {
            open = call.earlier;
        } else {
            later.earlier = call.earlier;
        }
        spare = call;
        return call.number;
    }

    synchronized void forget(CommInfo comm) {
        introduced.remove(comm.id());
    }

    synchronized void tell(Consumer<Events> event) {
        event.accept(writer);
    }

    /** Logs where the calls are that have lasted since the last look, and whether the rank is stuck in them. */
    void look() {
        List<Lasting> lasting = new ArrayList<>();
        boolean threads;
        synchronized (this) {
            for (Open call = open; call != null; call = call.earlier) {
                if (call.looks++ > 0) {
                    lasting.add(new Lasting(call.number, call.call, call.thread, call.looks));
                }
            }
            threads = concurrent;
        }
        for (Lasting call : lasting) {
            if (call.looks == 2 && call.call != null && !call.thread.isVirtual()) {
                locate(call.number, Sites.lineOf(call.call));
            }
        }
        if (!lasting.isEmpty()) {
            boolean stuck = !threads
                    || OtherThreads.allWait(
                            lasting.stream().map(call -> call.thread).toList());
            tell(events -> events.waiting(stuck));
        }
    }

    private synchronized void locate(int number, Line line) {
        for (Open call = open; call != null; call = call.earlier) {
            if (call.number == number) {
                writer.located(number, line);
            }
        }
    }

    /** Returns the next frame, which is valid until the one after it. */
    synchronized ByteBuffer take() {
        full = false;
        return writer.take();
    }
}
