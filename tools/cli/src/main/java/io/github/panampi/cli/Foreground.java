package io.github.panampi.cli;

import io.github.panampi.launch.JavaJob;
import io.github.panampi.launch.RunningJob;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Runs a job on this command's own streams, ends it when it cannot go on, and sees that it does not outlive the command. */
final class Foreground implements Relay.Listener {
    private static final Duration GRACE = Duration.ofSeconds(4);
    private static final Duration HOOKS_GRACE = Duration.ofSeconds(3);
    /** Open MPI may have noticed an unopened rank too, and version 4's launcher crashes if signalled while it ends a job. */
    private static final Duration OWN_END = Duration.ofSeconds(3);

    private static final int FAILED = 1;
    private static final int ENDED_BY_SIGPIPE = 128 + 13;

    /**
     * Ctrl-C reaches every process of the foreground group, and a launcher that sees it kills the ranks within their
     * shutdown hooks. Launchers override an ignored signal, and a group of their own would cut them off from the
     * terminal, so the signal is blocked. Java cannot do that for a child, nor can {@code env} before coreutils 8.31.
     *
     * <p>{@code setpriv} has the kernel signal the launcher if this command is killed, and so cannot end the job itself.
     */
    private static final String SET_SIGNALS = """
            setpriv --pdeathsig TERM true 2>/dev/null && set -- setpriv --pdeathsig TERM "$@"
            [[ $1 != *=* ]] && env --block-signal=INT true 2>/dev/null && exec env --block-signal=INT "$@"
            perl -MPOSIX -e1 2>/dev/null &&
                exec perl -MPOSIX -e 'sigprocmask(SIG_BLOCK, POSIX::SigSet->new(SIGINT)); exec {$ARGV[0]} @ARGV' "$@"
            exec "$@"
            """;

    private final List<Relay> relays = new CopyOnWriteArrayList<>();
    private final DeadlockHint hint;
    private final AtomicBoolean ending = new AtomicBoolean();
    private @Nullable RunningJob job;
    private volatile @Nullable PacedInput input;
    private volatile boolean someRankOpens;
    private volatile @Nullable String unopenedRank;
    private volatile boolean outputLost;
    /** The status with which this command has ended the job, or 0. */
    private volatile int verdict;

    /** The status of the first rank that has failed, under a launcher that would not keep it. */
    private volatile int firstFailure;

    private boolean signalled;

    private Foreground(DeadlockHint hint) {
        this.hint = hint;
    }

    /** Returns the job's status. After a signal the JVM sets the status itself, to 128 plus the signal's number. */
    static int run(JavaJob description, DeadlockHint hint) throws InterruptedException {
        Foreground foreground = new Foreground(hint);
        Runtime.getRuntime().addShutdownHook(new Thread(foreground::endOnSignal));
        return foreground.await(foreground.start(description));
    }

    private synchronized RunningJob start(JavaJob description) throws InterruptedException {
        // The JVM is about to halt, and would leave a new job behind.
        while (signalled) {
            wait();
        }
        ProcessBuilder launcher = description.processBuilder();
        boolean paced = description.pacesInput();
        boolean tagged = description.marksUnfinishedLines();
        launcher.command().addAll(0, List.of("bash", "--norc", "-c", SET_SIGNALS, "panampi-launcher"));
        launcher.redirectInput(paced ? Redirect.PIPE : Redirect.INHERIT).redirectErrorStream(Relay.Target.areOne());
        job = RunningJob.start(launcher);
        Process process = job.launcher();
        if (paced) {
            input = PacedInput.start(System.in, process.getOutputStream());
        }
        relays.add(new Relay(process.getInputStream(), Relay.Target.OUTPUT, tagged, this).start());
        if (!launcher.redirectErrorStream()) {
            relays.add(new Relay(process.getErrorStream(), Relay.Target.ERRORS, tagged, this).start());
        }
        return job;
    }

    private int await(RunningJob started) throws InterruptedException {
        int status = started.launcher().waitFor();
        if (status != 0 || verdict != 0) {
            // Hydra returns as soon as a rank aborts, before the others are gone.
            started.reap(GRACE);
        }
        for (Relay relay : relays) {
            relay.drain(true);
        }
        if (verdict != 0) {
            return verdict;
        }
        if (firstFailure != 0) {
            return firstFailure;
        }
        return status == 0 && outputLost ? FAILED : status;
    }

    @Override
    public void notice(String words) {
        hint.notice(words).ifPresent(System.err::println);
        PacedInput paced = input;
        if (words.equals("opening")) {
            someRankOpens = true;
        } else if (words.startsWith("unopened ") && unopenedRank == null) {
            unopenedRank = words.substring("unopened ".length());
        } else if (words.matches("failed \\d{1,3}") && firstFailure == 0) {
            firstFailure = Integer.parseInt(words.substring("failed ".length()));
        } else if (words.equals("more-input") && paced != null) {
            paced.sendMore();
        } else if (words.equals("all-input") && paced != null) {
            paced.sendAll();
        } else if (words.equals("enough-input") && paced != null) {
            paced.end();
        }
        if (someRankOpens && unopenedRank != null && end(FAILED, OWN_END)) {
            System.err.println(
                    "panampi: rank " + unopenedRank + " ended without opening MPI or OpenSHMEM, and the ranks"
                            + " that open it would wait for ever. Open it on every rank, or on none.");
        }
    }

    /** The launcher's complaints about the ending would be noise after {@code head}. */
    @Override
    public void readerGone() {
        relays.forEach(Relay::discard);
        end(ENDED_BY_SIGPIPE, Duration.ZERO);
    }

    /** The job goes on, since its results may go elsewhere. */
    @Override
    public void outputLost(IOException cause) {
        outputLost = true;
        System.err.println("panampi: the rest of the job's output is lost: " + cause.getMessage());
    }

    /** Ends the job on another thread, since the relays must go on. Returns false if it is ending already. */
    private boolean end(int status, Duration delay) {
        boolean first = !ending.getAndSet(true);
        if (first) {
            verdict = status;
            Thread.ofPlatform().daemon().name("panampi-ending").start(() -> {
                LockSupport.parkNanos(delay.toNanos());
                stopJob();
            });
        }
        return first;
    }

    private synchronized void stopJob() {
        if (job != null) {
            job.stopRanks(HOOKS_GRACE);
            job.stop(GRACE);
        }
    }

    /** A hook is not told why it runs, but the JVM shuts down on a thread that is named after the signal. */
    private void endOnSignal() {
        Thread.getAllStackTraces().keySet().stream()
                .map(Thread::getName)
                .filter(name -> name.matches("SIG\\w+ handler"))
                .findFirst()
                .ifPresent(name -> endOn(name.replace(" handler", "")));
    }

    private synchronized void endOn(String signal) {
        signalled = true;
        ending.set(true);
        System.err.println("panampi: " + signal + " received; ending the job");
        stopJob();
        try {
            for (Relay relay : relays) {
                relay.drain(false);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
