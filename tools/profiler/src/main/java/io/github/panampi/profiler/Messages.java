package io.github.panampi.profiler;

import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.Transfer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The ends of a rank's first messages, for the timeline's arrows. Both ends come to the same number for a message, from its
 * ranks, communicator and tag, and from how many such messages went before it.
 */
final class Messages {
    private final int capacity;
    private final Map<Route, Long> counts = new HashMap<>();
    private final List<End> ends = new ArrayList<>();
    private int offered;

    private record Route(boolean out, int peer, long comm, int tag) {}

    private record End(Route route, long number, long time, long thread) {}

    Messages(int capacity) {
        this.capacity = capacity;
    }

    /** Counts a call's messages. Those of a call that is not shown must be counted too, since their other ends may be. */
    synchronized void add(Invocation call, long start, long end, boolean shown) {
        for (int i = 0; offered < capacity && i < call.transfers().size(); i++) {
            Transfer transfer = call.transfers().get(i);
            boolean out = transfer.kind() == Transfer.Kind.SEND;
            if ((out || transfer.kind() == Transfer.Kind.RECEIVE) && transfer.peer() >= 0 && transfer.tag() >= 0) {
                Route route = new Route(out, transfer.peer(), transfer.comm().id(), transfer.tag());
                long number = counts.merge(route, 1L, Long::sum);
                if (shown) {
                    // A viewer ties an end to the call that encloses it.
                    long time = out ? start : Math.max(start, end - 1);
                    ends.add(new End(route, number, time, Thread.currentThread().threadId()));
                }
                offered += shown || number == 1 ? 1 : 0;
            }
        }
    }

    /** Appends the ends as flow events of the Chrome trace format. */
    synchronized void appendTo(StringBuilder text, int rank, Clock clock) {
        for (End end : ends) {
            Route route = end.route;
            long id = route.out
                    ? id(rank, route.peer, route.comm, route.tag, end.number)
                    : id(route.peer, rank, route.comm, route.tag, end.number);
            text.append(route.out ? ",\n{\"ph\":\"s\"" : ",\n{\"ph\":\"f\",\"bp\":\"e\"");
            text.append(",\"cat\":\"message\",\"name\":\"message\",\"id\":").append(id);
            text.append(",\"pid\":").append(rank).append(",\"tid\":").append(end.thread);
            text.append(",\"ts\":").append(BigDecimal.valueOf(clock.sinceStart(end.time), 3));
            text.append('}');
        }
    }

    /** Returns a hash that JavaScript's numbers hold exactly. */
    private static long id(long... parts) {
        long hash = 0;
        for (long part : parts) {
            hash = (hash ^ (hash >>> 29) ^ part) * 0x9E3779B97F4A7C15L + 1;
        }
        return hash >>> 11;
    }
}
