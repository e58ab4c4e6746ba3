package io.github.panampi.checker;

import io.github.panampi.checker.Sites.Located;
import io.github.panampi.checker.log.Site;
import io.github.panampi.checker.log.Words;
import io.github.panampi.tool.BufferInfo;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.Transfer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SequencedMap;

/** This rank's requests: whether each is awaited, and whether its buffers are left alone until then. */
final class InFlight {
    /** A new buffer is held against so many of the latest requests, which keeps the cost of many requests linear. */
    private static final int MOST_COMPARED = 128;

    private static final class Use {
        final BufferInfo buffer;
        final boolean written;
        /** Whether only the program can change it. */
        boolean steady = true;

        OptionalLong checksum = OptionalLong.empty();

        Use(BufferInfo buffer, boolean written) {
            this.buffer = buffer;
            this.written = written;
        }
    }

    /**
     * A request that the program must complete.
     *
     * @param exact whether a wait is sure to name it
     */
    private record Request(Located maker, List<Use> uses, boolean exact) {}

    private final RankLog log;
    private final Map<Long, Request> persistent = new HashMap<>();
    private final SequencedMap<Long, Request> active = new LinkedHashMap<>();
    private volatile boolean any;

    InFlight(RankLog log) {
        this.log = log;
    }

    boolean isEmpty() {
        return !any;
    }

    /** Holds the buffers of a blocking call against those in flight. */
    void use(Located call, List<Transfer> transfers) {
        if (any) {
            synchronized (this) {
                compare(call, uses(transfers));
            }
        }
    }

    /** Follows a request that is about to be made. */
    synchronized void make(long number, Located call, List<Transfer> transfers, boolean exact) {
        Request request = new Request(call, exact ? uses(transfers) : List.of(), exact);
        if (call.site().timing() == Site.Timing.PERSISTENT) {
            persistent.put(number, request);
        } else {
            activate(number, request);
        }
    }

    /** Follows the persistent requests that are about to be started. */
    synchronized void start(long[] numbers) {
        for (long number : numbers) {
            Request request = persistent.get(number);
            if (request != null) {
                activate(number, request);
            }
        }
    }

    private void activate(long number, Request request) {
        compare(request.maker, request.uses);
        for (Use use : request.uses) {
            use.checksum = use.steady ? use.buffer.checksum() : OptionalLong.empty();
        }
        active.put(number, request);
        any = true;
    }

    /** The blocks of a collective operation all name the same buffer, so the first in each direction stands for them. */
    private static List<Use> uses(List<Transfer> transfers) {
        List<Use> uses = new ArrayList<>(2);
        for (int i = 0; i < transfers.size(); i++) {
            Transfer transfer = transfers.get(i);
            boolean written = transfer.kind() == Transfer.Kind.RECEIVE;
            // A negative tag stands for a partitioned message, whose buffer is the program's part by part.
            if ((uses.isEmpty() || uses.getLast().written != written) && transfer.tag() >= Invocation.ANY) {
                transfer.buffer().ifPresent(buffer -> uses.add(new Use(buffer, written)));
            }
        }
        for (Use use : uses) {
            for (Use other : uses) {
                use.steady &=
                        !other.written || other.buffer.copied() || (other != use && !other.buffer.overlaps(use.buffer));
            }
        }
        return uses;
    }

    private void compare(Located call, List<Use> uses) {
        int compared = 0;
        for (Request earlier : active.sequencedValues().reversed()) {
            for (Use one : earlier.uses) {
                for (Use other : uses) {
                    if ((one.written || other.written) && one.buffer.overlaps(other.buffer)) {
                        mistake("a buffer is used again while a request still " + (one.written ? "writes" : "reads")
                                + " it" + line("makes the request in", earlier.maker)
                                + line("uses the buffer in", call));
                        return;
                    }
                }
            }
            if (++compared == MOST_COMPARED) {
                return;
            }
        }
    }

    /** Ends the requests that a wait or a test of the program's has completed. */
    synchronized void complete(long[] numbers, Located call) {
        for (long number : numbers) {
            Request request = active.remove(number);
            for (Use use : request == null ? List.<Use>of() : request.uses) {
                OptionalLong now = use.checksum.isPresent() ? use.buffer.checksum() : use.checksum;
                if (request != null && now.isPresent() && !now.equals(use.checksum)) {
                    mistake("a buffer has changed while its request was in flight"
                            + line("makes the request in", request.maker) + line("completes it in", call));
                }
            }
        }
        any = !active.isEmpty();
    }

    /** Ends requests that the program has given up, or that panampi has finished for it. */
    synchronized void release(long[] numbers, boolean freed) {
        for (long number : numbers) {
            active.remove(number);
            if (freed) {
                persistent.remove(number);
            }
        }
        any = !active.isEmpty();
    }

    /** Reports those of some requests that are still active, when panampi has to end them. */
    synchronized void leftBehind(long[] numbers, String when) {
        for (long number : numbers) {
            if (active.remove(number) != null) {
                log.tell(events -> events.neverAwaited(number, when));
            }
        }
    }

    /** Reports the requests of raw calls, which panampi does not end. */
    synchronized void programEnded(String when) {
        leftBehind(
                active.entrySet().stream()
                        .filter(entry -> entry.getValue().exact)
                        .mapToLong(Map.Entry::getKey)
                        .toArray(),
                when);
    }

    private String line(String verb, Located call) {
        return "\n\trank " + log.rank() + " " + verb + " " + Words.call(call.site()) + call.line();
    }

    private void mistake(String message) {
        log.tell(events -> events.mistake(message));
    }
}
