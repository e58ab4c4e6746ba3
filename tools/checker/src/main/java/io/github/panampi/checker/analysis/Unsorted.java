package io.github.panampi.checker.analysis;

import io.github.panampi.tool.Invocation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Receives with a wildcard whose message is not yet known, and the later ones that might want the same, in their order. */
final class Unsorted {
    /** Those behind so many that must stay are not looked at. */
    private static final int MOST_STAYING = 64;

    /** With more pairs of a send and a receive than this, each is taken to have a partner. */
    private static final long MOST_PAIRS = 1 << 18;

    private final Set<Message> receives = new LinkedHashSet<>();
    private final Predicate<Message> vague;
    private final Consumer<Message> next;

    /** Takes the test for the wildcard, and where a receive goes once it is clear of all such. */
    Unsorted(Predicate<Message> vague, Consumer<Message> next) {
        this.vague = vague;
        this.next = next;
    }

    boolean isEmpty() {
        return receives.isEmpty();
    }

    Collection<Message> receives() {
        return receives;
    }

    void add(Message receive) {
        if (receives.isEmpty() && !vague.test(receive)) {
            next.accept(receive);
        } else {
            receives.add(receive);
        }
    }

    /** Passes on the receives that are withdrawn, or that no earlier one here could overtake. */
    void sort() {
        List<Message> staying = new ArrayList<>();
        for (Iterator<Message> all = receives.iterator(); all.hasNext() && staying.size() < MOST_STAYING; ) {
            Message receive = all.next();
            if (receive.withdrawn
                    || (!vague.test(receive) && staying.stream().noneMatch(earlier -> compete(earlier, receive)))) {
                all.remove();
                next.accept(receive);
            } else {
                staying.add(receive);
            }
        }
    }

    private static boolean compete(Message one, Message other) {
        return mayBeEqual(one.peer, other.peer) && mayBeEqual(one.tag, other.tag);
    }

    private static boolean mayBeEqual(int one, int other) {
        return one == other || one == Invocation.ANY || other == Invocation.ANY;
    }

    /** Gives each receive its likely partners among some sends, and adds those that are certain to the taken ones. */
    void guess(List<Message> sends, Set<Message> taken) {
        if ((long) sends.size() * receives.size() > MOST_PAIRS) {
            sends.forEach(send -> send.likely.add(send));
            receives.forEach(receive -> receive.likely = List.of(receive));
            return;
        }
        Map<Integer, Set<Message>> free = new LinkedHashMap<>();
        sends.stream()
                .filter(send -> !taken.contains(send))
                .forEach(send -> free.computeIfAbsent(send.call.rank, _ -> new LinkedHashSet<>())
                        .add(send));
        // Once a receive has had a choice, the later ones may get any message.
        boolean certain = true;
        for (Message receive : receives) {
            receive.likely = new ArrayList<>();
            for (Set<Message> ofRank : free.values()) {
                ofRank.stream()
                        .filter(send -> !receive.withdrawn && receive.accepts(send))
                        .limit(certain ? 1 : Long.MAX_VALUE)
                        .forEach(receive::mayMeet);
            }
            certain &= receive.likely.size() <= 1 && !receive.cancelling;
            if (certain && !receive.likely.isEmpty()) {
                Message send = receive.likely.getFirst();
                taken.add(send);
                free.values().forEach(ofRank -> ofRank.remove(send));
            }
        }
    }
}
