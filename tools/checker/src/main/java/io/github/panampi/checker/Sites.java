package io.github.panampi.checker;

import io.github.panampi.checker.log.Line;
import io.github.panampi.checker.log.Site;
import io.github.panampi.tool.Activity;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.Transfer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the calls that a program repeats. Walking the stack takes as long as a step of a small solver, so once a
 * budget is spent, a call gets the line of the last one that had the same arguments and the same call before it.
 */
final class Sites {
    private static final int SLOTS = 1 << 12;

    /** The stack is walked for so many calls, and then for one in each {@link #NANOS_PER_WALK}. */
    private static final int FIRST_WALKS = 100;

    /** A call with new arguments is likelier to be the mistake, so those have a budget of their own. */
    private static final int FIRST_NEW_WALKS = 2000;

    private static final long NANOS_PER_WALK = 5_000_000;
    private static final long NANOS_PER_NEW_WALK = 500_000;

    /** A call as the log has it. */
    record Located(Site site, Line line) {}

    /** A function as the log has it. */
    record Function(String name, Site.Role role, Site.Timing timing) {}

    private final long[] siteKeys = new long[SLOTS];
    private final @Nullable Site[] sites = new Site[SLOTS];
    private final long[] guessKeys = new long[SLOTS];
    private final @Nullable Located[] guesses = new Located[SLOTS];
    private final Map<String, Line> lastOfFunction = new HashMap<>();
    private final Map<Line, Line> lines = new HashMap<>();
    private long previous;
    private long walks = FIRST_WALKS;
    private long newWalks = FIRST_NEW_WALKS;

    /** Allows further walks for a time that has passed. */
    synchronized void refill(long nanos) {
        walks = Math.min(FIRST_WALKS, walks + nanos / NANOS_PER_WALK);
        newWalks = Math.min(FIRST_NEW_WALKS, newWalks + nanos / NANOS_PER_NEW_WALK);
    }

    /** Describes a call. Only the transfers of messages and collectives are part of that. */
    synchronized Located locate(Function function, Activity call, int tag, List<Transfer> transfers) {
        long key = key(function, call, tag, transfers);
        long guessKey = mix(key, previous);
        previous = key;
        int slot = (int) guessKey & (SLOTS - 1);
        Located guess = guessKeys[slot] == guessKey ? guesses[slot] : null;
        if (guess != null && walks <= 0) {
            return guess;
        }
        Site site = site(key, function, call, tag, transfers);
        if (guess == null && newWalks <= 0) {
            return new Located(site, lastOfFunction.getOrDefault(function.name, Line.NONE));
        }
        walks -= guess == null ? 0 : 1;
        newWalks -= guess == null ? 1 : 0;
        Line line = kept(lineOf(call));
        Line guessed = kept(new Line(line.place(), true));
        guessKeys[slot] = guessKey;
        guesses[slot] = new Located(site, guessed);
        lastOfFunction.put(function.name, guessed);
        return new Located(site, line);
    }

    private Line kept(Line line) {
        return lines.computeIfAbsent(line, _ -> line);
    }

    static Line lineOf(Activity call) {
        return call.caller()
                .map(frame -> new Line(
                        frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName() + ":"
                                + frame.getLineNumber() + ")",
                        false))
                .orElse(Line.NONE);
    }

    private Site site(long key, Function function, Activity call, int tag, List<Transfer> transfers) {
        int slot = (int) key & (SLOTS - 1);
        Site site = sites[slot];
        if (site == null || siteKeys[slot] != key) {
            List<Site.Part> parts = new ArrayList<>();
            for (Transfer each : transfers) {
                boolean out = each.kind() == Transfer.Kind.SEND;
                // A message to or from a process of another job cannot be followed.
                boolean followed = function.role != Site.Role.MESSAGE || each.peer() != Invocation.NONE;
                if ((out || each.kind() == Transfer.Kind.RECEIVE) && followed) {
                    parts.add(new Site.Part(
                            out, each.peer(), each.tag(), each.bytes(), each.datatype(), each.buffered()));
                }
            }
            site = new Site(
                    function.name,
                    function.role,
                    function.timing,
                    call.comm().id(),
                    call.comm().name(),
                    call.peer(),
                    tag,
                    call.operator(),
                    parts);
            sites[slot] = site;
            siteKeys[slot] = key;
        }
        return site;
    }

    private static long key(Function function, Activity call, int tag, List<Transfer> transfers) {
        long key = mix(
                pair(function.name.hashCode(), call.comm().name().hashCode()),
                call.comm().id());
        key = mix(mix(key, pair(call.peer(), tag)), pair(call.operator().hashCode(), function.role.hashCode()));
        for (int i = 0; i < transfers.size(); i++) {
            Transfer each = transfers.get(i);
            key = mix(mix(key, pair(each.peer(), each.tag())), each.bytes());
            key = mix(
                    key,
                    pair(System.identityHashCode(each.datatype()), each.kind().hashCode() + (each.buffered() ? 1 : 0)));
        }
        return key;
    }

    private static long pair(int high, int low) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }

    private static long mix(long key, long more) {
        long bits = (key ^ (key >>> 31)) * 0x9E3779B97F4A7C15L + more;
        bits = (bits ^ (bits >>> 32)) * 0xD6E8FEB86659FD93L;
        return bits ^ (bits >>> 32);
    }
}
