package io.github.panampi.checker.analysis;

import io.github.panampi.checker.log.Site;
import io.github.panampi.checker.log.Words;
import io.github.panampi.tool.Invocation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The sends to one rank of a communicator, and that rank's receives, until they are matched as MPI matches them. A match is
 * certain only once the receive is complete, and so is every earlier one that could have taken the same message.
 */
final class Mailbox {
    /** The sends and the receives of one envelope, in their order. */
    private static final class Queues {
        final ArrayDeque<Message> sends = new ArrayDeque<>(2);
        final ArrayDeque<Message> receives = new ArrayDeque<>(2);
    }

    /** Empty queues are kept for the next message, up to this number. */
    private static final int MOST_KEPT = 64;

    private final Findings findings;
    private final Map<Long, Queues> queues = new HashMap<>();
    /** A receive passes these two, in which it waits for its tag and its source to be known, on its way to the queues. */
    private final Unsorted anyTag = new Unsorted(receive -> receive.tag == Invocation.ANY, this::withTag);

    private final Map<Integer, Unsorted> anySource = new HashMap<>();

    private int unmatched;

    Mailbox(Findings findings) {
        this.findings = findings;
    }

    boolean isEmpty() {
        return unmatched == 0;
    }

    void post(Message message) {
        unmatched++;
        if (message.out) {
            enqueue(message);
        } else {
            anyTag.add(message);
        }
    }

    private void withTag(Message receive) {
        if (receive.withdrawn || (anySource.isEmpty() && receive.peer != Invocation.ANY)) {
            enqueue(receive);
        } else {
            anySource
                    .computeIfAbsent(receive.tag, _ -> new Unsorted(each -> each.peer == Invocation.ANY, this::enqueue))
                    .add(receive);
            sortSources(receive.tag);
        }
    }

    private void sortSources(int tag) {
        Unsorted waiting = anySource.get(tag);
        if (waiting != null) {
            waiting.sort();
            if (waiting.isEmpty()) {
                anySource.remove(tag);
            }
        }
    }

    /** Returns a number for the source, the tag, and whether the message is partitioned. */
    private static long envelope(Message message) {
        long source = message.out ? message.call.rank : message.peer;
        return (2 * source + (message.partitioned ? 1 : 0)) << Integer.SIZE | Integer.toUnsignedLong(message.tag);
    }

    private void enqueue(Message message) {
        long envelope = envelope(message);
        Queues both = queues.computeIfAbsent(envelope, _ -> new Queues());
        (message.out ? both.sends : both.receives).add(message);
        match(envelope, both);
    }

    /** Follows the end of a receive, or the withdrawal of either side. */
    void settle(Message message) {
        if (!message.out && !(anyTag.isEmpty() && anySource.isEmpty())) {
            guessEnvelope(message);
            anyTag.sort();
            sortSources(message.tag);
        }
        long envelope = envelope(message);
        Queues both = queues.get(envelope);
        if (both != null) {
            match(envelope, both);
        }
    }

    /** A receive that has failed tells no source, but it has taken a message that was too long for it. */
    private boolean guessEnvelope(Message receive) {
        if (receive.complete
                && !receive.withdrawn
                && (receive.peer == Invocation.ANY || receive.tag == Invocation.ANY)) {
            for (Message send : sends()) {
                if (receive.accepts(send) && (receive.part == null || bytes(send) > bytes(receive))) {
                    receive.peer = send.call.rank;
                    receive.tag = send.tag;
                    return true;
                }
            }
        }
        return false;
    }

    private static long bytes(Message message) {
        return message.part == null ? 0 : message.part.bytes();
    }

    private void match(long envelope, Queues both) {
        while (true) {
            Message send = first(both.sends);
            Message receive = first(both.receives);
            if (send == null || receive == null || !receive.complete) {
                if (send == null && receive == null && queues.size() > MOST_KEPT) {
                    queues.remove(envelope);
                }
                return;
            }
            both.sends.remove();
            both.receives.remove();
            unmatched -= 2;
            send.partner = receive;
            receive.partner = send;
            compare(receive, findings);
        }
    }

    private @Nullable Message first(ArrayDeque<Message> queue) {
        while (!queue.isEmpty() && queue.element().withdrawn) {
            queue.remove();
            unmatched--;
        }
        return queue.peek();
    }

    /** Holds a receive against its send, if both are known. */
    static void compare(Message receive, Findings findings) {
        Message send = receive.partner;
        Site.Part room = receive.part;
        if (send == null || send.part == null || room == null) {
            return;
        }
        Site.Part data = send.part;
        if (receive.arrived >= 0 && receive.arrived <= room.bytes() && receive.arrived != data.bytes()) {
            return; // It was another message: native code has sent it, or threads have overtaken each other.
        }
        if (!data.type().matches(room.type(), Math.min(data.bytes(), room.bytes()))) {
            findings.mistake(
                    "a message is sent as " + data.type() + " and received as " + room.type() + both(send, receive));
        } else if (data.bytes() > room.bytes()) {
            findings.explain(
                    receive.call.rank,
                    "a message of " + Words.data(data.bytes(), data.type()) + " does not fit its receive's "
                            + Words.data(room.bytes(), room.type()) + both(send, receive));
        }
    }

    private static String both(Message send, Message receive) {
        return send.named.sentence("sends it in") + receive.named.sentence("receives it in");
    }

    /** Returns the unmatched sends, those of each rank in their order. */
    List<Message> sends() {
        List<Message> sends = new ArrayList<>();
        queues.values().forEach(both -> sends.addAll(both.sends));
        sends.removeIf(send -> send.withdrawn);
        sends.sort((one, other) -> one.call.rank != other.call.rank
                ? Integer.compare(one.call.rank, other.call.rank)
                : Integer.signum(one.call.number - other.call.number));
        return sends;
    }

    /** Works out which of the unmatched sends and receives are {@linkplain Message#likely likely} to meet. */
    void guess() {
        List<Message> waiting = new ArrayList<>(anyTag.receives());
        anySource.values().forEach(each -> waiting.addAll(each.receives()));
        waiting.stream().filter(this::guessEnvelope).toList().forEach(this::settle);
        Set<Message> taken = new HashSet<>();
        for (Queues both : queues.values()) {
            both.sends.forEach(send -> send.likely = new ArrayList<>());
            Iterator<Message> sends = both.sends.iterator();
            for (Message receive : both.receives) {
                receive.likely = new ArrayList<>();
                if (!receive.withdrawn && sends.hasNext()) {
                    Message send = receive.cancelling ? both.sends.element() : sends.next();
                    receive.mayMeet(send);
                    taken.add(receive.cancelling ? receive : send);
                }
            }
        }
        if (!waiting.isEmpty()) {
            List<Message> sends = sends();
            Map<Integer, List<Message>> byTag = sends.stream().collect(Collectors.groupingBy(send -> send.tag));
            anySource.forEach((tag, receives) -> receives.guess(byTag.getOrDefault(tag, List.of()), taken));
            anyTag.guess(sends, taken);
        }
    }
}
