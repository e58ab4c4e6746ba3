package io.github.panampi.checker.analysis;

import static io.github.panampi.tool.Invocation.NONE;

import io.github.panampi.checker.log.Events.Question;
import io.github.panampi.checker.log.Line;
import io.github.panampi.checker.log.LogReader;
import io.github.panampi.checker.log.LogWriter;
import io.github.panampi.checker.log.Outcome;
import io.github.panampi.checker.log.Site;
import io.github.panampi.checker.log.Site.Part;
import io.github.panampi.checker.log.Site.Role;
import io.github.panampi.checker.log.Site.Timing;
import io.github.panampi.memory.Type;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.Operator;
import io.github.panampi.tool.TypeSignature;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** The logs of a made-up job. They reach the analysis as frames, in a random interleaving. */
final class Logs {
    static final TypeSignature INT = of(Type.INT);
    static final TypeSignature DOUBLE = of(Type.DOUBLE);

    private static final long WORLD = -1;
    private static final long INTER = -2;
    private static final long ENDS = 1;
    private static final int EVENTS_IN_A_PERIOD = 10_000;
    private static final Line IN_A_LOOP = new Line("a loop", true);

    private final List<Log> ranks = new ArrayList<>();
    private final Analysis analysis;
    private final SplittableRandom random;
    private long time;
    private int events;

    /** Whether equal calls have one line, and a frame holds many. */
    private boolean loops;

    Logs(int size, long seed) {
        analysis = new Analysis(size);
        random = new SplittableRandom(seed);
        IntStream.range(0, size).forEach(rank -> ranks.add(new Log(rank, size)));
    }

    static Logs ofLoops(int size, long seed) {
        Logs job = new Logs(size, seed);
        job.loops = true;
        return job;
    }

    private static TypeSignature of(Type<?> type) {
        return new TypeSignature(type.toString(), List.of(new TypeSignature.Run(type, 1)));
    }

    static Part out(int peer, int tag, long bytes, TypeSignature type) {
        return new Part(true, peer, tag, bytes, type, false);
    }

    static Part buffered(int peer, int tag, long bytes, TypeSignature type) {
        return new Part(true, peer, tag, bytes, type, true);
    }

    static Part in(int peer, int tag, long bytes, TypeSignature type) {
        return new Part(false, peer, tag, bytes, type, false);
    }

    Log rank(int rank) {
        return ranks.get(rank);
    }

    int callsRead(int rank) {
        return analysis.ranks.get(rank).calls;
    }

    /** Lets all ranks end well, and returns the verdict or "". */
    String finish() {
        ranks.forEach(rank -> rank.end().writer.asked(Question.FINISHED));
        return judge();
    }

    /** Does the same, with each rank's log in one piece. */
    String finishAtOnce() {
        for (Log log : ranks) {
            while (!log.frames.isEmpty()) {
                log.reader.receive(log.frames.remove());
            }
            analysis.judge(_ -> {});
        }
        return finish();
    }

    /** Lets the ranks stay in their last calls for some seconds, and returns the verdict or "". */
    String after(int seconds, boolean stuck) {
        String early = judge();
        time += TimeUnit.SECONDS.toNanos(seconds);
        ranks.stream().filter(rank -> rank.inCall).forEach(rank -> rank.writer.waiting(stuck));
        return early.isEmpty() ? judge() : early;
    }

    String judge() {
        analysis.setTime(time);
        ranks.forEach(Log::cut);
        List<Log> left = new ArrayList<>(ranks);
        String verdict = "";
        // The ranks of a running job send their frames at much the same times, between two judgements.
        while (loops && !left.isEmpty() && verdict.isEmpty()) {
            left.forEach(log -> log.reader.receive(log.frames.remove()));
            left.removeIf(each -> each.frames.isEmpty());
            verdict = analysis.judge(_ -> {}).orElse("");
        }
        while (!left.isEmpty() && verdict.isEmpty()) {
            Log log = left.get(random.nextInt(left.size()));
            log.reader.receive(log.frames.remove());
            left.removeIf(each -> each.frames.isEmpty());
            verdict = analysis.judge(_ -> {}).orElse("");
        }
        // What could not be read in step waits for two more.
        for (int more = 0; more < 2 && verdict.isEmpty(); more++) {
            verdict = analysis.judge(_ -> {}).orElse("");
        }
        return verdict;
    }

    /** One rank's log. The line of a call is its number, from 1. */
    final class Log {
        final LogWriter writer = new LogWriter();

        private final LogReader reader;
        private final ArrayDeque<ByteBuffer> frames = new ArrayDeque<>();
        private final Map<Site, Site> sites = new HashMap<>();
        private int calls;
        private int dueIn;
        private long comm = WORLD;
        private boolean inCall;

        private Log(int rank, int size) {
            reader = analysis.logOf(rank);
            List<Integer> all = IntStream.range(0, size).boxed().toList();
            writer.comm(new CommInfo(WORLD, "", all, List.of()));
            writer.comm(new CommInfo(ENDS, "", all, List.of()));
        }

        /** Puts the calls to come on an intercommunicator. */
        Log between(List<Integer> own, List<Integer> remote) {
            comm = INTER;
            writer.comm(new CommInfo(INTER, "", own, remote));
            return this;
        }

        private void mayCut() {
            if (!loops) {
                cut();
            } else if (++events % EVENTS_IN_A_PERIOD == 0) {
                ranks.forEach(log -> log.dueIn = 1 + random.nextInt(EVENTS_IN_A_PERIOD / 20));
            }
            if (--dueIn == 0) {
                cut();
            }
        }

        private void cut() {
            ByteBuffer frame = writer.take();
            frames.add(ByteBuffer.allocate(frame.remaining()).put(frame).flip());
        }

        Log begin(
                String function, Role role, Timing timing, int peer, Operator op, List<Part> parts, long... requests) {
            Site site = new Site(function, role, timing, role == Role.END ? ENDS : comm, "", peer, 0, op, parts);
            calls++;
            writer.began(
                    sites.computeIfAbsent(site, _ -> site),
                    loops ? IN_A_LOOP : new Line("line " + calls, false),
                    requests);
            inCall = true;
            mayCut();
            return this;
        }

        Log returns(Outcome... outcomes) {
            writer.returned(calls - 1, false, List.of(outcomes));
            inCall = false;
            mayCut();
            return this;
        }

        Log inMessage(Part part) {
            return begin(
                    part.out() ? "MPI_Send" : "MPI_Recv",
                    Role.MESSAGE,
                    Timing.BLOCKING,
                    NONE,
                    Operator.NONE,
                    List.of(part));
        }

        Log send(int to, int tag) {
            return inMessage(out(to, tag, 4, INT)).returns();
        }

        Log inRecv(int from, int tag) {
            return inMessage(in(from, tag, 4, INT));
        }

        Log recv(int from, int tag) {
            return inRecv(from, tag).returns(new Outcome(0, from, tag, 4));
        }

        Log start(long request, Part part) {
            return begin(
                            part.out() ? "MPI_Isend" : "MPI_Irecv",
                            Role.MESSAGE,
                            Timing.NONBLOCKING,
                            NONE,
                            Operator.NONE,
                            List.of(part),
                            request)
                    .returns();
        }

        Log enter(String function, Role role, long... requests) {
            return begin(function, role, Timing.BLOCKING, NONE, Operator.NONE, List.of(), requests);
        }

        Log await(Outcome outcome) {
            return enter("MPI_Wait", Role.WAIT_ALL, outcome.request()).returns(outcome);
        }

        Log collective(String function, int root, Operator op, Part... parts) {
            return begin(function, Role.COLLECTIVE, Timing.BLOCKING, root, op, List.of(parts))
                    .returns();
        }

        Log barrier() {
            return collective("MPI_Barrier", NONE, Operator.NONE);
        }

        Log end() {
            return enter("", Role.END);
        }
    }
}
