package io.github.panampi.checker.analysis;

import io.github.panampi.checker.log.Site.Role;
import io.github.panampi.checker.log.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The ranks that cannot go on in the replay, whatever the others do: each needs some of the rest to go on first. */
final class Knot {
    private static final int MOST_LINES = 12;

    /**
     * A reason why a call waits.
     *
     * @param operations what it waits for, which may be nothing that the logs show
     * @param ranks the ranks of the knot that it needs
     */
    private record Need(Call call, List<Operation> operations, Collection<Integer> ranks) {}

    private final int size;
    private final boolean withMemory;
    /** The calls that each rank is in: one, unless it has several threads. */
    private final Map<Integer, List<Call>> stuck = new TreeMap<>();

    private Knot(int size, boolean withMemory) {
        this.size = size;
        this.withMemory = withMemory;
    }

    /** Finds the largest knot, which counts waits for a lock or for a value in memory only if asked. */
    static Knot find(List<Rank> ranks, boolean withMemory) {
        return find(ranks, withMemory, _ -> true);
    }

    /** Finds the largest knot among some of the ranks. */
    static Knot find(List<Rank> ranks, boolean withMemory, Predicate<Rank> among) {
        Knot knot = new Knot(ranks.size(), withMemory);
        for (Rank rank : ranks) {
            List<Call> calls = rank.severalThreads
                    ? rank.open
                    : rank.backlog.stream().limit(1).toList();
            if (!calls.isEmpty() && among.test(rank) && calls.stream().noneMatch(Replay::passes)) {
                knot.stuck.put(rank.number, calls);
            }
        }
        for (boolean shrunk = true; shrunk; ) {
            shrunk = knot.stuck
                    .values()
                    .removeIf(calls ->
                            calls.stream().anyMatch(call -> knot.needs(call).isEmpty()));
        }
        return knot;
    }

    boolean has(Rank rank) {
        return stuck.containsKey(rank.number);
    }

    List<Call> calls() {
        return stuck.values().stream().flatMap(List::stream).toList();
    }

    /** Returns what keeps a call from returning while the knot lasts, or nothing if some other rank can end it. */
    private List<Need> needs(Call call) {
        if (call.site.role() == Role.WAIT_FOR_OTHERS) {
            List<Integer> others = IntStream.range(0, size)
                    .filter(rank -> rank != call.rank || size == 1)
                    .boxed()
                    .toList();
            return withMemory && stuck.keySet().containsAll(others)
                    ? List.of(new Need(call, List.of(), others))
                    : List.of();
        }
        List<Need> needs = new ArrayList<>();
        for (Operation operation : call.awaits) {
            Collection<Integer> ranks = operation.done() ? List.of() : blockers(operation);
            if (!ranks.isEmpty()) {
                needs.add(new Need(call, List.of(operation), ranks));
            } else if (call.site.role() == Role.WAIT_ANY) {
                return List.of();
            }
        }
        return needs;
    }

    private Collection<Integer> blockers(Operation operation) {
        if (operation instanceof Meeting.Arrival arrival) {
            Set<Integer> absent = arrival.meeting.absent(true);
            absent.retainAll(stuck.keySet());
            return absent;
        }
        Message message = (Message) operation;
        int rank = message.call.rank;
        if (message.call.site.role() == Role.PROBE
                && message.comm.mailboxOf(message).sends().stream()
                        .anyMatch(send -> message.accepts(send) && send.likely.isEmpty())) {
            return List.of();
        }
        List<Integer> peers = message.peer >= 0
                ? List.of(message.peer)
                : message.comm.members.stream()
                        .filter(peer ->
                                message.comm.connects(rank, peer) && (peer != rank || message.comm.members.size() == 1))
                        .toList();
        return stuck.keySet().containsAll(peers) ? peers : List.of();
    }

    private Need firstNeed(int rank) {
        return needs(stuck.getOrDefault(rank, List.of()).getFirst()).getFirst();
    }

    /** Returns calls of which each waits for the rank of the next, and the last for that of the first. */
    List<Call> cycle() {
        Set<Integer> path = new LinkedHashSet<>();
        int rank = stuck.keySet().iterator().next();
        while (path.add(rank)) {
            rank = firstNeed(rank).ranks.iterator().next();
        }
        int start = rank;
        List<Integer> cycle =
                new ArrayList<>(path.stream().dropWhile(each -> each != start).toList());
        Collections.rotate(cycle, -cycle.indexOf(Collections.min(cycle)));
        return cycle.stream().map(each -> firstNeed(each).call).toList();
    }

    /** Returns the operations by which each call of the {@link #cycle} waits for the next. */
    List<Operation> links() {
        return cycle().stream()
                .flatMap(call -> firstNeed(call.rank).operations.stream())
                .toList();
    }

    /** Returns the cycle and a line for each call in it, and if asked those for the other ranks of the knot. */
    String describe(boolean withOthers) {
        List<Call> cycle = cycle();
        StringBuilder text = new StringBuilder(": ");
        cycle.stream().limit(MOST_LINES).forEach(call -> text.append(call.rank).append(" -> "));
        text.append(cycle.size() > MOST_LINES ? "... -> " : "").append(cycle.getFirst().rank);
        Set<Call> shown = new LinkedHashSet<>(cycle);
        if (withOthers) {
            shown.addAll(calls());
        }
        shown.stream().limit(MOST_LINES).forEach(call -> describe(needs(call).getFirst(), text));
        if (shown.size() > MOST_LINES) {
            text.append("\n\tand ").append(shown.size() - MOST_LINES).append(" more calls wait");
        }
        return text.toString();
    }

    private static void describe(Need need, StringBuilder text) {
        boolean any = need.ranks.size() > 1 && need.operations.stream().allMatch(Message.class::isInstance);
        text.append(need.call.sentence("waits for " + (any ? "any of " : "") + Words.ranks(need.ranks) + " in"));
        for (Operation operation : need.operations) {
            Call maker = operation instanceof Message message ? message.named : operation.call;
            if (!maker.equals(need.call)) {
                text.append("\n\t\tfor ").append(maker);
            }
            if (operation instanceof Message receive && !receive.out && receive.partner == null) {
                receive.comm.mailboxOf(receive).sends().stream()
                        .filter(send -> send.likely.isEmpty() && send.reached != 0)
                        .findFirst()
                        .ifPresent(send ->
                                text.append("\n\t\twhich does not match rank " + send.call.rank + "'s " + send.named));
            }
        }
    }
}
