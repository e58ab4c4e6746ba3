package io.github.panampi.profiler;

import io.github.panampi.profiler.format.Interval;
import io.github.panampi.profiler.format.Place;
import io.github.panampi.profiler.format.Place.Awaits;
import io.github.panampi.profiler.format.Sample;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Span;
import io.github.panampi.tool.Transfer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Notes what one thread is doing at the instants that all ranks share. Between two instants it only counts messages and
 * collective calls. Only a call that an instant falls into is described, so only then is the stack walked.
 *
 * <p>It takes times as {@link System#nanoTime}.
 */
final class Sampler {
    /** A wait for more channels than this is judged by the first of them. */
    private static final int MOST_CHANNELS = 64;

    private final SampleStore store;
    private final Counts sent = new Counts();
    private final Counts received = new Counts();
    private final Counts entered = new Counts();
    /** The next instant, at which the counts so far are handed in. */
    private long due = System.nanoTime();

    Sampler(SampleStore store) {
        this.store = store;
    }

    /** Takes a call that has returned, and its region, or null if it is only to be counted. */
    void call(Invocation call, long start, long end, @Nullable List<String> path) {
        if (end < due) {
            count(call, true, true);
            return;
        }
        resume(start);
        count(call, true, false);
        if (path != null) {
            sample(call, start, end, path);
        }
        reach(end);
        count(call, false, true);
    }

    /** Tells whether no instant has come between the last call's end and a time. */
    boolean idleAt(long time) {
        return time < due;
    }

    /** Counts a message that was received while this was {@linkplain #idleAt idle}. */
    void received(int peer, int tag) {
        if (peer >= 0 && tag >= 0) {
            received.increment(Interval.channel(peer, tag));
        }
    }

    private void count(Invocation call, boolean atStart, boolean atEnd) {
        if (call.function().kind() == NativeFunction.Kind.COLLECTIVE) {
            if (atStart) {
                enter(call.comm());
            }
            return;
        }
        List<Transfer> transfers = call.transfers();
        for (int i = 0; i < transfers.size(); i++) {
            Transfer transfer = transfers.get(i);
            if (atStart && isMessage(transfer, Transfer.Kind.SEND)) {
                sent.increment(channel(transfer));
            } else if (atEnd && isMessage(transfer, Transfer.Kind.RECEIVE)) {
                received.increment(channel(transfer));
            }
        }
    }

    private static boolean isMessage(Transfer transfer, Transfer.Kind kind) {
        return transfer.kind() == kind && transfer.peer() >= 0 && transfer.tag() >= 0;
    }

    private static long channel(Transfer transfer) {
        return Interval.channel(transfer.peer(), transfer.tag());
    }

    private void enter(CommInfo comm) {
        if (comm.id() != CommInfo.UNKNOWN) {
            entered.increment(comm.id());
        }
    }

    /** Takes the start of a span, and returns the time before which it can end without a sample. */
    long begin(Span span, long start) {
        resume(start);
        enter(span.comm());
        return due;
    }

    private void resume(long start) {
        if (start >= due) {
            reach(start);
            store.resumed(start);
        }
    }

    private void reach(long time) {
        handIn();
        due = store.instantAfter(time);
    }

    void handIn() {
        store.count(due, sent, received, entered);
    }

    private void sample(Invocation call, long start, long end, List<String> path) {
        if (!store.coversAnInstant(start, end)) {
            return;
        }
        NativeFunction function = call.function();
        Map<Long, Long> awaited = new HashMap<>();
        int receiver = -1;
        for (Transfer transfer : call.found().map(List::of).orElse(call.transfers())) {
            if (isMessage(transfer, Transfer.Kind.RECEIVE) && awaited.size() < MOST_CHANNELS) {
                awaited.merge(channel(transfer), 1L, Long::sum);
            } else if (isMessage(transfer, Transfer.Kind.SEND) && function.form() == NativeFunction.Form.BLOCKING) {
                receiver = transfer.peer();
            }
        }
        boolean collective =
                function.kind() == NativeFunction.Kind.COLLECTIVE && function.form() != NativeFunction.Form.NONBLOCKING;
        long group = collective ? call.comm().id() : CommInfo.UNKNOWN;
        Awaits awaits = collective && group == CommInfo.UNKNOWN ? Awaits.ANYONE : awaits(call, awaited.size());
        int place = store.indexOf(new Place(path, function.name(), text(call.caller()), awaits));
        store.add(new Sample(
                place,
                store.sinceStart(start),
                store.sinceStart(end),
                Timeline.bytes(call),
                SampleStore.pairs(awaited),
                receiver,
                group));
    }

    private static Awaits awaits(Invocation call, int channels) {
        return switch (call.function().kind()) {
            case TEST -> call.requests().length == 0 ? Awaits.LATER : Awaits.NAMED;
            case PROBE -> channels == 0 ? Awaits.LATER : Awaits.NAMED;
            // Requests that have all received something were waiting for nothing else.
            case WAIT_ALL, WAIT_ANY ->
                channels == 0 || call.requests().length > channels ? Awaits.PENDING : Awaits.NAMED;
            case SYNCHRONIZATION -> Awaits.ANYONE;
            default -> Awaits.NAMED;
        };
    }

    /** Takes a span that has ended. */
    void sample(Span span, String name, long start, long end, List<String> path) {
        if (store.coversAnInstant(start, end)) {
            Awaits awaits = span.kind() == Span.Kind.WAITING ? Awaits.ANYONE : Awaits.NAMED;
            add(
                    new Place(path, name, text(span.caller()), awaits),
                    start,
                    end,
                    span.comm().id());
        }
    }

    /** Takes something that has not ended, and of which little is known. */
    void stuck(String name, String at, long start, long now, List<String> path) {
        add(new Place(path, name, at, Awaits.ANYONE), start, now, CommInfo.UNKNOWN);
    }

    private void add(Place place, long start, long end, long group) {
        store.add(new Sample(
                store.indexOf(place), store.sinceStart(start), store.sinceStart(end), 0, List.of(), -1, group));
    }

    /** Leaves out the module and the class loader, which say nothing here. */
    static String text(Optional<StackTraceElement> caller) {
        if (caller.isEmpty()) {
            return "(closing)";
        }
        StackTraceElement line = caller.get();
        return new StackTraceElement(
                        line.getClassName(), line.getMethodName(), line.getFileName(), line.getLineNumber())
                .toString();
    }
}
