package io.github.panampi.checker;

import io.github.panampi.checker.log.Line;
import io.github.panampi.checker.log.Memo;
import io.github.panampi.checker.log.Site;
import io.github.panampi.tool.Activity;
import io.github.panampi.tool.Caller;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.Transfer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    /** Where calls follow each other faster than this, a walk now and then would all but never hit the mistake. */
    private static final long FAST_LOOP_NANOS = 50_000;

    /** A call as the log has it. */
    record Located(Site site, Line line, Memo beginning) {
        Located(Site site, Line line) {
            this(site, line, new Memo());
        }
    }

    /** A call's site, and a number that is equal for equal sites. */
    record Described(long key, Site site) {}

    /** A function as the log has it. */
    record Function(String name, Site.Role role, Site.Timing timing) {}

    /** One line, as it is given to a call that is known to be there, and to one that is guessed to be. */
    private record Place(Line exact, Line guessed) {}

    private final @Nullable Described[] sites = new Described[SLOTS];
    private final long[] guessKeys = new long[SLOTS];
    private final @Nullable Located[] guesses = new Located[SLOTS];
    private final Map<String, Line> lastOfFunction = new HashMap<>();
    private final Map<Optional<StackTraceElement>, Place> places = new HashMap<>();
    private long previous;
    private long calls;
    private long walks = FIRST_WALKS;
    private long newWalks = FIRST_NEW_WALKS;

    /** Allows further walks for a time that has passed. */
    synchronized void refill(long nanos) {
        if (calls * FAST_LOOP_NANOS < nanos) {
            walks = Math.min(FIRST_WALKS, walks + nanos / NANOS_PER_WALK);
        }
        calls = 0;
        newWalks = Math.min(FIRST_NEW_WALKS, newWalks + nanos / NANOS_PER_NEW_WALK);
    }

    /** Describes a call, and finds its line. */
    Located locate(Function function, Activity call, int tag, List<Transfer> transfers) {
        return locate(describe(function, call, tag, transfers), call);
    }

    /** Finds the line of a call. */
    synchronized Located locate(Described described, Caller call) {
        // Both are well mixed already.
        long key = described.key + 3 * previous;
        previous = described.key;
        calls++;
        int slot = (int) key & (SLOTS - 1);
        Located guess = guessKeys[slot] == key ? guesses[slot] : null;
        return guess != null && walks <= 0 ? guess : walk(described.site, call, key, guess != null);
    }

    private Located walk(Site site, Caller call, long key, boolean repeated) {
        if (repeated) {
            walks--;
        } else if (newWalks > 0) {
            newWalks--;
        } else {
            return new Located(site, lastOfFunction.getOrDefault(site.function(), Line.NONE));
        }
        Place place = places.computeIfAbsent(call.caller(), frame -> {
            Line line = lineOf(frame);
            return new Place(line, new Line(line.place(), true));
        });
        int slot = (int) key & (SLOTS - 1);
        guessKeys[slot] = key;
        guesses[slot] = new Located(site, place.guessed);
        lastOfFunction.put(site.function(), place.guessed);
        return new Located(site, place.exact);
    }

    static Line lineOf(Caller call) {
        return lineOf(call.caller());
    }

    private static Line lineOf(Optional<StackTraceElement> caller) {
        return caller.map(frame -> new Line(
                        frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName() + ":"
                                + frame.getLineNumber() + ")",
                        false))
                .orElse(Line.NONE);
    }

    /** Describes a call. Only the transfers of messages and collectives are part of that. */
    synchronized Described describe(Function function, Activity call, int tag, List<Transfer> transfers) {
        long key = key(function, call, tag, transfers);
        int slot = (int) key & (SLOTS - 1);
        Described described = sites[slot];
        if (described == null || described.key != key) {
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
            Site site = new Site(
                    function.name,
                    function.role,
                    function.timing,
                    call.comm().id(),
                    call.comm().name(),
                    call.peer(),
                    tag,
                    call.operator(),
                    parts);
            described = new Described(key, site);
            sites[slot] = described;
        }
        return described;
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
