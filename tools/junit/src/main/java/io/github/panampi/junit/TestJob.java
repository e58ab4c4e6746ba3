package io.github.panampi.junit;

import io.github.panampi.launch.RunningJob;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** One launch of a test class, seen from the driver. */
final class TestJob implements AutoCloseable {
    /** How long the other ranks get once one has failed. They may be waiting for it. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final long POLL_MILLIS = 50;

    private record Answer(int rank, Message message) {}

    private final JobPlan plan;
    private final Path folder = Files.createTempDirectory("panampi-junit");
    private final Path socket = folder.resolve("driver");
    private final ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    private final Map<Integer, Link> links = new ConcurrentHashMap<>();
    private final BlockingQueue<Answer> answers = new LinkedBlockingQueue<>();
    private final AtomicInteger openLinks = new AtomicInteger();
    private final RunningJob job;
    private final JobOutput output;

    private TestJob(JobPlan plan) throws IOException {
        this.plan = plan;
        try {
            server.bind(UnixDomainSocketAddress.of(socket), plan.ranks());
            job = RunningJob.start(plan.processBuilder(socket).redirectErrorStream(true));
        } catch (IOException | RuntimeException e) {
            removeSocket();
            throw e;
        }
        job.launcher().getOutputStream().close();
        output = new JobOutput(job.launcher());
    }

    /** Returns once every rank has opened its runtimes. */
    static TestJob start(JobPlan plan) throws IOException, InterruptedException {
        TestJob job = new TestJob(plan);
        try {
            Thread.ofPlatform().daemon().name("panampi-junit-accept").start(job::accept);
            job.collect(new Round(plan), "its start").conclude();
            return job;
        } catch (AssertionError | InterruptedException e) {
            job.close();
            throw e;
        }
    }

    Round run(TestPath test) throws InterruptedException {
        links.values().forEach(link -> link.send(new Message.Run(test)));
        Round round = collect(new Round(plan), "the test");
        if (!round.failed()) {
            links.values().forEach(link -> link.send(new Message.Inspect()));
            round.expectEveryRank();
            collect(round, "the test");
        }
        if (round.failed() && round.pending().isEmpty()) {
            // The job is about to be ended, but no rank is stuck, so their @AfterAll methods can still clean up.
            links.values().forEach(link -> link.send(new Message.Finish()));
            round.expectEveryRank();
            listen(round, PATIENCE, round.pending()::isEmpty);
        }
        return round;
    }

    /** Has the ranks run their last lifecycle methods and close their runtimes, and checks the job's status. */
    Round finish() throws InterruptedException {
        links.values().forEach(link -> link.send(new Message.Finish()));
        Round round = collect(new Round(plan), "its end");
        if (!round.failed()) {
            if (!job.launcher().waitFor(plan.timeout())) {
                round.failJob(timedOut("its end"));
            } else if (job.launcher().exitValue() != 0) {
                round.failJob(ended("after its tests"));
            }
        }
        return round;
    }

    @Override
    public void close() throws IOException {
        job.stop(PATIENCE);
        output.drain();
        removeSocket();
    }

    private void removeSocket() throws IOException {
        server.close();
        Files.deleteIfExists(socket);
        Files.delete(folder);
    }

    private Round collect(Round round, String stage) throws InterruptedException {
        listen(round, plan.timeout(), () -> round.pending().isEmpty() || round.failed());
        listen(round, round.failed() ? GRACE : Duration.ZERO, round.pending()::isEmpty);
        if (round.pending().isEmpty()) {
            return round;
        }
        if (!job.launcher().isAlive()) {
            round.failJob(ended("during " + stage));
            return round;
        }
        if (!round.failed()) {
            round.failJob(timedOut(stage) + ", waiting for ranks " + round.pending());
        }
        links.forEach((rank, link) -> {
            if (round.pending().contains(rank)) {
                link.send(new Message.Where());
            }
        });
        listen(round, PATIENCE, round::allPendingAreLocated);
        return round;
    }

    /** Takes answers until there are enough, the time is up, or the job has ended and no more come. */
    private void listen(Round round, Duration limit, BooleanSupplier enough) throws InterruptedException {
        long start = System.nanoTime();
        while (!enough.getAsBoolean() && System.nanoTime() - start < limit.toNanos()) {
            boolean over = !job.launcher().isAlive() && openLinks.get() == 0;
            Answer answer = answers.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
            if (answer != null) {
                round.add(answer.rank(), answer.message());
            } else if (over) {
                return;
            }
        }
    }

    private String timedOut(String stage) {
        return "the job timed out after " + plan.timeout().toSeconds() + " s in " + stage;
    }

    private String ended(String when) {
        return "the job ended with status " + job.launcher().exitValue() + " " + when + ". Its last output:\n"
                + output.drain();
    }

    private void accept() {
        try {
            while (true) {
                Link link = new Link(server.accept());
                AtomicInteger rank = new AtomicInteger();
                openLinks.incrementAndGet();
                link.listen(
                        message -> {
                            if (message instanceof Message.Ready(int number)) {
                                rank.set(number);
                                links.put(number, link);
                            }
                            answers.add(new Answer(rank.get(), message));
                        },
                        openLinks::decrementAndGet);
            }
        } catch (IOException closed) {
            // The job is over.
        }
    }
}
