package io.github.panampi.checker;

import io.github.panampi.checker.Sites.Described;
import io.github.panampi.checker.Sites.Function;
import io.github.panampi.checker.Sites.Located;
import io.github.panampi.checker.log.Line;
import io.github.panampi.checker.log.Memo;
import io.github.panampi.checker.log.Outcome;
import io.github.panampi.checker.log.Site;
import io.github.panampi.checker.log.Site.Role;
import io.github.panampi.checker.log.Site.Timing;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.Interceptor;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Operator;
import io.github.panampi.tool.Span;
import io.github.panampi.tool.Transfer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns this rank's calls and spans into its log. */
final class Recorder {
    /** The region in which {@code mpi.*} tests a receive that the program has freed, and that must go on. */
    static final String FREEING = "MPI_Request_free";

    static final long[] NO_REQUESTS = {};

    private static final String AT_THE_END = "the program ended";

    /** The id of the communicator on which the ranks meet at their end. Every real one is negative or far larger. */
    private static final long ENDS = 1;

    final RankLog log = new RankLog();
    final WindowBuffers windowBuffers = new WindowBuffers(log);

    private final InFlight inFlight = new InFlight(log);
    /** What the program has made and not closed, by the id of a communicator or the number of a request. */
    private final Map<Long, String> handles = Collections.synchronizedMap(new LinkedHashMap<>());

    /** The clean-ups that a thread is in. */
    @SuppressWarnings("ThreadLocalUsage") // A process has one recorder.
    private final ThreadLocal<ArrayDeque<String>> cleanUps = ThreadLocal.withInitial(ArrayDeque::new);

    private CommInfo lastFollowed = CommInfo.NONE;

    /** Returns the interceptor for a function of the program's, or for one that panampi calls for itself. */
    Optional<Interceptor> wrap(NativeFunction function, boolean own) {
        String name = function.name();
        Timing timing = Timing.valueOf(function.form().name());
        Function as = new Function(name, role(function), timing);
        return Optional.ofNullable(
                switch (function.kind()) {
                    case MESSAGE, COLLECTIVE -> call -> communicate(call, as, own);
                    case PROBE -> own ? null : name.contains("_I") ? polling(as) : call -> communicate(call, as, false);
                    case SYNCHRONIZATION -> own ? null : call -> communicate(call, as, false);
                    case FILE -> timing == Timing.BLOCKING ? null : call -> communicate(call, as, own);
                    case START, WAIT_ALL, WAIT_ANY, CANCEL -> call -> actOnRequests(call, as, own);
                    case TEST -> call -> test(call, as, own);
                    case FREE ->
                        as.role() == Role.FREE_COMM
                                ? call -> communicate(call, as, own)
                                : call -> actOnRequests(call, as, own);
                    case ONE_SIDED, OTHER -> null;
                });
    }

    private static Role role(NativeFunction function) {
        String name = function.name().toLowerCase(Locale.ROOT);
        return switch (function.kind()) {
            case MESSAGE -> name.contains("mrecv") ? Role.MATCHED_RECEIVE : Role.MESSAGE;
            case PROBE -> name.contains("mprobe") ? Role.MATCH : Role.PROBE;
            case COLLECTIVE -> Role.COLLECTIVE;
            case START -> Role.START;
            case WAIT_ALL -> Role.WAIT_ALL;
            case WAIT_ANY -> Role.WAIT_ANY;
            case CANCEL -> Role.CANCEL;
            case FREE -> name.contains("comm") ? Role.FREE_COMM : Role.FREE_REQUEST;
            case SYNCHRONIZATION -> Role.WAIT_FOR_OTHERS;
            // A file's request is a message with no side, so that the log knows where it was made.
            case FILE -> Role.MESSAGE;
            case TEST, ONE_SIDED, OTHER -> Role.TEST;
        };
    }

    /** Tells whether all members are ranks of this job, and know it by one id. */
    @SuppressWarnings("ReferenceEquality") // It only saves looking at the same members again.
    private boolean isFollowed(CommInfo comm) {
        if (comm.id() == CommInfo.UNKNOWN) {
            return false;
        }
        if (comm != lastFollowed) {
            if (comm.members().contains(Invocation.NONE) || comm.remoteMembers().contains(Invocation.NONE)) {
                return false;
            }
            lastFollowed = comm;
        }
        return true;
    }

    private void communicate(Invocation call, Function function, boolean own) {
        Role role = function.role();
        CommInfo comm = call.comm();
        List<Transfer> transfers = call.transfers();
        boolean toNobody = switch (role) {
            case MESSAGE, MATCHED_RECEIVE -> transfers.isEmpty();
            case PROBE, MATCH -> call.peer() == Invocation.NONE;
            default -> false;
        };
        if (toNobody || (role != Role.WAIT_FOR_OTHERS && !isFollowed(comm))) {
            call.proceed();
            call.onRepeat(RepeatedCall.UNLOGGED);
            return;
        }
        Described described = log.sites.describe(function, call, call.tag(), transfers);
        Located located = log.sites.locate(described, call);
        long[] requests = function.timing() == Timing.BLOCKING ? NO_REQUESTS : call.requests();
        if (role == Role.MATCHED_RECEIVE) {
            requests = new long[] {transfers.getFirst().request()};
        }
        if (isPanampis(located.site())) {
            transfers = List.of();
        }
        if (function.timing() == Timing.BLOCKING) {
            inFlight.use(located, transfers);
        } else if (!own && (transfers.isEmpty() || !transfers.getFirst().buffered())) {
            inFlight.make(requests[0], located, transfers, !function.name().contains("_File_"));
        }
        log.begin(located, comm, requests, call);
        boolean failed = true;
        List<Outcome> outcomes = List.of();
        try {
            call.proceed();
            failed = call.result() != 0 && function.name().contains("MPI_");
            outcomes = failed ? outcomes : received(call, role);
        } finally {
            log.end(failed, outcomes);
            if (failed) {
                inFlight.release(requests, true);
            }
        }
        if (function.timing() == Timing.BLOCKING && inFlight.isEmpty()) {
            call.onRepeat(new RepeatedCall(log, inFlight, described, comm, outcomes, new Memo()));
        }
        if (!failed && (role != Role.MESSAGE || function.timing() == Timing.PERSISTENT)) {
            followHandles(call, located, requests, own);
        }
    }

    /** On a communicator of its own, panampi knows which buffers may overlap, and when to free it. */
    private static boolean isPanampis(Site site) {
        return site.commName().startsWith("panampi's ");
    }

    static List<Outcome> received(Invocation call, Role role) {
        if (role == Role.MATCH) {
            return call.found().stream().map(Recorder::outcome).toList();
        }
        List<Transfer> moved = role == Role.MESSAGE ? call.transfers() : List.of();
        return !moved.isEmpty() && moved.getLast().kind() == Transfer.Kind.RECEIVE
                ? List.of(outcome(moved.getLast()))
                : List.of();
    }

    private static Outcome outcome(Transfer receive) {
        return new Outcome(receive.request(), receive.peer(), receive.tag(), receive.bytes());
    }

    private void followHandles(Invocation call, Located located, long[] requests, boolean own) {
        Site site = located.site();
        if (site.role() == Role.FREE_COMM || Site.FREEING.contains(site.function())) {
            log.forget(call.comm());
            closed(site.comm());
            if (isPanampis(site)) {
                handles.remove(site.comm());
            }
        } else if (!own && site.timing() == Timing.PERSISTENT) {
            handles.put(requests[0], "the request from " + site.function() + located.line());
        } else if (!own) {
            call.made().ifPresent(made -> {
                String what = site.function().contains("_Win_")
                        ? "window"
                        : site.function().contains("_File_") ? "file" : "communicator";
                handles.put(made.id(), "the " + what + " from " + site.function() + located.line());
            });
        }
    }

    private void closed(long handle) {
        if (!cleanUps.get().contains(Span.CLOSING_RUNTIME)) {
            handles.remove(handle);
        }
    }

    /** A probe that does not wait matters only once it has taken a message. */
    private @Nullable Interceptor polling(Function function) {
        if (function.role() != Role.MATCH) {
            return null;
        }
        return call -> {
            call.proceed();
            if (call.found().isPresent() && isFollowed(call.comm())) {
                Located located = log.sites.locate(function, call, call.tag(), List.of());
                log.begin(located, call.comm(), NO_REQUESTS, null);
                log.end(false, received(call, Role.MATCH));
            }
        };
    }

    private void actOnRequests(Invocation call, Function function, boolean own) {
        long[] requests = call.requests();
        Role role = function.role();
        Located located = log.sites.locate(function, call, Invocation.NONE, List.of());
        String cleanUp = takeOver(requests, own);
        if (role == Role.START) {
            inFlight.start(requests);
        } else if (role == Role.FREE_REQUEST) {
            free(requests);
        }
        // A sweep waits only for what is done already, and the program does not depend on that.
        boolean waits = role == Role.WAIT_ALL || role == Role.WAIT_ANY;
        log.begin(located, CommInfo.NONE, waits && Span.SWEEPING.equals(cleanUp) ? NO_REQUESTS : requests, call);
        List<Outcome> outcomes = List.of();
        try {
            call.proceed();
            if (waits) {
                long[] ended = call.requests();
                outcomes = outcomes(call, ended);
                inFlight.complete(ended, located);
            }
        } finally {
            log.end(call.result() != 0, outcomes);
        }
    }

    private void free(long[] requests) {
        inFlight.release(requests, true);
        for (long request : requests) {
            closed(request);
        }
    }

    /** Ends the following of requests that are no longer in the program's hands, and returns the clean-up, if any. */
    private @Nullable String takeOver(long[] requests, boolean own) {
        String cleanUp = cleanUps.get().peekLast();
        if (FREEING.equals(cleanUp)) {
            free(requests);
        } else if (cleanUp != null && !cleanUp.equals(Span.SWEEPING) && (own || cleanUp.equals(Span.CLOSING_RUNTIME))) {
            inFlight.leftBehind(
                    requests, cleanUp.equals(Span.CLOSING_SCOPE) ? "its buffer's scope was closed" : AT_THE_END);
        } else if (own || cleanUp != null) {
            inFlight.release(requests, false);
        }
        return cleanUp;
    }

    private void test(Invocation call, Function function, boolean own) {
        if (own || !cleanUps.get().isEmpty()) {
            takeOver(call.requests(), own);
        }
        call.proceed();
        long[] ended = call.requests();
        if (ended.length > 0) {
            Located located = log.sites.locate(function, call, Invocation.NONE, List.of());
            inFlight.complete(ended, located);
            log.begin(located, CommInfo.NONE, NO_REQUESTS, null);
            log.end(call.result() != 0, outcomes(call, ended));
        }
    }

    private static List<Outcome> outcomes(Invocation call, long[] ended) {
        Map<Long, Outcome> received = new HashMap<>();
        for (Transfer transfer : call.transfers()) {
            received.put(transfer.request(), outcome(transfer));
        }
        List<Outcome> outcomes = new ArrayList<>(ended.length);
        for (long request : ended) {
            Outcome outcome = received.get(request);
            outcomes.add(outcome != null ? outcome : new Outcome(request, Invocation.NONE, Invocation.NONE, 0));
        }
        return outcomes;
    }

    void spanBegan(Span span) {
        Role role = role(span);
        if (role != null) {
            Located located = log.sites.locate(
                    new Function(span.name(), role, Timing.BLOCKING), span, Invocation.NONE, span.transfers());
            log.begin(located, span.comm(), NO_REQUESTS, span);
        } else if (span.kind() == Span.Kind.CLEAN_UP) {
            cleanUpBegan(span.name());
        }
    }

    void spanEnded(Span span) {
        if (role(span) != null) {
            log.end(false, List.of());
        } else if (span.kind() == Span.Kind.CLEAN_UP) {
            cleanUpEnded();
        }
    }

    void cleanUpBegan(String name) {
        cleanUps.get().add(name);
    }

    void cleanUpEnded() {
        cleanUps.get().removeLast();
    }

    /** A wait that stands for no function of the library has a time limit, or is for other Java code. Virtual threads
     * are never known to be stuck. */
    private static @Nullable Role role(Span span) {
        if (span.comm().id() != CommInfo.UNKNOWN) {
            return Role.COLLECTIVE;
        }
        return span.kind() == Span.Kind.WAITING
                        && !span.name().contains(" ")
                        && !Thread.currentThread().isVirtual()
                ? Role.WAIT_FOR_OTHERS
                : null;
    }

    /** Logs the end of the last runtime as a wait for all ranks. It stays open, as nothing follows it. */
    void programEnded() {
        inFlight.programEnded(AT_THE_END);
        List.copyOf(handles.values()).forEach(what -> log.tell(events -> events.leftOpen(what)));
        CommInfo everyone =
                new CommInfo(ENDS, "", IntStream.range(0, log.size()).boxed().toList(), List.of());
        Site end = new Site(
                "", Role.END, Timing.BLOCKING, ENDS, "", Invocation.NONE, Invocation.NONE, Operator.NONE, List.of());
        log.begin(new Located(end, Line.NONE), everyone, NO_REQUESTS, null);
    }
}
