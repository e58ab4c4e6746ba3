package io.github.panampi.profiler;

import io.github.panampi.profiler.format.FunctionProfile;
import io.github.panampi.profiler.format.Line;
import io.github.panampi.profiler.format.Link;
import io.github.panampi.profiler.format.RegionProfile;
import io.github.panampi.profiler.format.Volume;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Span;
import io.github.panampi.tool.Transfer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The counters of one thread in one region. Only a function's or a peer's first appearance allocates. */
final class Tally {
    final List<String> path;
    final Map<String, Tally> inner = new HashMap<>();
    long nanos;

    private final PeerCounts sent = new PeerCounts();
    private final PeerCounts fetched = new PeerCounts();
    private final Map<List<String>, Line> lines = new HashMap<>();
    private final Map<Span.Kind, Map<String, Counters>> spans = new ConcurrentHashMap<>();
    private @Nullable Counters[] functions = new Counters[0];

    private static final class Counters {
        final String name;
        final boolean own;
        final Sizes out = new Sizes();
        final Sizes in = new Sizes();
        long calls;
        long nanos;
        long least = Long.MAX_VALUE;
        long most;

        Counters(String name, boolean own) {
            this.name = name;
            this.own = own;
        }

        void add(long duration) {
            calls++;
            nanos += duration;
            least = Math.min(least, duration);
            most = Math.max(most, duration);
        }

        FunctionProfile snapshot() {
            return new FunctionProfile(
                    name, calls, nanos, Math.min(least, most), most, out.snapshot(), in.snapshot(), own);
        }
    }

    private static final class Sizes {
        final long[] counts = new long[Long.SIZE + 1];
        long bytes;

        void add(long size) {
            bytes += size;
            counts[Long.SIZE - Long.numberOfLeadingZeros(size)]++;
        }

        Volume snapshot() {
            List<Long> sizes = new ArrayList<>();
            for (long count : counts) {
                sizes.add(count);
            }
            while (!sizes.isEmpty() && sizes.getLast() == 0) {
                sizes.removeLast();
            }
            return new Volume(bytes, sizes);
        }
    }

    Tally(List<String> path) {
        this.path = path;
    }

    void count(Invocation call, long duration) {
        of(call.function()).add(duration);
        List<Transfer> transfers = call.transfers();
        for (int i = 0; i < transfers.size(); i++) {
            count(transfers.get(i));
        }
    }

    /** Counts a call that did nothing but receive one message. */
    void countReceive(NativeFunction function, long duration, long bytes) {
        Counters counters = of(function);
        counters.add(duration);
        counters.in.add(bytes);
    }

    /** Counts a call without its data. */
    void countTime(NativeFunction function, long duration) {
        of(function).add(duration);
    }

    /** Counts a span, and returns its name in the profile. */
    String countSpan(Span span, long duration) {
        Map<String, Counters> named = spans.computeIfAbsent(span.kind(), _ -> new ConcurrentHashMap<>());
        Counters counters = named.get(span.name());
        if (counters == null) {
            counters = new Counters(nameOf(span), span.kind() != Span.Kind.WAITING);
            named.put(span.name(), counters);
        }
        counters.add(duration);
        return counters.name;
    }

    /** A span may be named after the function that it stands for, which the program may call too. */
    private static String nameOf(Span span) {
        return span.name()
                + switch (span.kind()) {
                    case EMULATION -> " (emulated)";
                    case COMPARISON -> " (comparing arguments)";
                    case WAITING -> span.name().contains(" ") ? "" : " (polled)";
                    case COPYING, ENCODING, CLEAN_UP -> "";
                };
    }

    private void count(Transfer transfer) {
        Counters counters = of(transfer.function());
        Transfer.Kind kind = transfer.kind();
        if (kind == Transfer.Kind.SEND || kind == Transfer.Kind.PUT || kind == Transfer.Kind.WRITE) {
            counters.out.add(transfer.bytes());
            sent.add(transfer.peer(), transfer.bytes());
        } else {
            counters.in.add(transfer.bytes());
            // A message is in the matrix once, from its sender. The target of a get does not know of it.
            if (kind == Transfer.Kind.GET) {
                fetched.add(transfer.peer(), transfer.bytes());
            }
        }
    }

    private Counters of(NativeFunction function) {
        Counters counters = function.id() < functions.length ? functions[function.id()] : null;
        return counters == null ? first(function) : counters;
    }

    private Counters first(NativeFunction function) {
        Counters counters = new Counters(function.name(), function.name().matches("(PMPI|pshmem).*"));
        functions = Arrays.copyOf(functions, Math.max(functions.length, function.id() + 1));
        functions[function.id()] = counters;
        return counters;
    }

    void countLine(String at, String function, long duration) {
        lines.merge(List.of(at, function), new Line(at, function, 1, duration), Line::plus);
    }

    RegionProfile snapshot(int rank) {
        List<FunctionProfile> counted = new ArrayList<>();
        for (Counters counters : functions) {
            if (counters != null) {
                counted.add(counters.snapshot());
            }
        }
        spans.values().forEach(named -> named.values().forEach(span -> counted.add(span.snapshot())));
        List<Link> traffic = new ArrayList<>();
        sent.addLinks(traffic, rank, true);
        fetched.addLinks(traffic, rank, false);
        return new RegionProfile(path, nanos, counted, traffic, List.copyOf(lines.values()));
    }
}
