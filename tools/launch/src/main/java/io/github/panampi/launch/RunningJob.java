package io.github.panampi.launch;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * A started launcher, with every process that it starts on this host. Those are known by a variable that they inherit,
 * since they stop being its descendants when it dies before them.
 */
public final class RunningJob {
    private static final Duration POLL = Duration.ofMillis(20);
    private static final Duration KILL_PATIENCE = Duration.ofSeconds(10);

    private final Process launcher;
    private final String mark;

    private RunningJob(Process launcher, String mark) {
        this.launcher = launcher;
        this.mark = mark;
    }

    /** Starts a process. */
    public static RunningJob start(ProcessBuilder builder) {
        // The name is the unique part, so that a job started by another job carries both marks.
        String mark = "PANAMPI_JOB_" + ProcessHandle.current().pid() + "_" + Long.toHexString(System.nanoTime());
        builder.environment().put(mark, "1");
        try {
            return new RunningJob(builder.start(), mark + "=");
        } catch (IOException e) {
            throw new LaunchException(String.valueOf(e.getMessage()));
        }
    }

    /** Returns the launcher's process. */
    public Process launcher() {
        return launcher;
    }

    /**
     * Sends SIGTERM to the ranks on this host, and waits a while for their shutdown hooks. Left to the launcher, those
     * would get as little as a quarter of a second.
     */
    public void stopRanks(Duration grace) {
        List<ProcessHandle> ranks = processes().stream()
                .filter(process -> variables(process).contains("\0" + JavaJob.RANK_VARIABLE + "="))
                .toList();
        // The script around each JVM comes first, or it would report a rank that somebody has killed.
        ranks.forEach(rank -> scriptAround(rank).ifPresent(ProcessHandle::destroy));
        ranks.forEach(ProcessHandle::destroy);
        long start = System.nanoTime();
        while (ranks.stream().anyMatch(this::isMarked) && System.nanoTime() - start < grace.toNanos()) {
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    /** Skips the subshells that tag the output. It goes by the name, since under an emulator the executable is that. */
    private Optional<ProcessHandle> scriptAround(ProcessHandle process) {
        return process.parent()
                .filter(parent -> isMarked(parent) && read(parent, "comm").equals("bash\n"))
                .map(shell -> scriptAround(shell).orElse(shell));
    }

    /** Asks the launcher to end the job, and kills what is left after a grace period. */
    public void stop(Duration grace) {
        // Process.destroy would also close the pipes, and lose the job's last words.
        launcher.toHandle().destroy();
        reap(grace);
    }

    /** Gives the job's processes time to end, then kills and returns those that have not. */
    public List<ProcessHandle> reap(Duration grace) {
        long start = System.nanoTime();
        List<ProcessHandle> stubborn = processes();
        while (!stubborn.isEmpty() && System.nanoTime() - start < grace.toNanos()) {
            LockSupport.parkNanos(POLL.toNanos());
            stubborn = processes();
        }
        long limit = grace.plus(KILL_PATIENCE).toNanos();
        for (var left = stubborn; !left.isEmpty() && System.nanoTime() - start < limit; left = processes()) {
            left.forEach(ProcessHandle::destroyForcibly);
            LockSupport.parkNanos(POLL.toNanos());
        }
        return stubborn;
    }

    private List<ProcessHandle> processes() {
        return ProcessHandle.allProcesses().filter(this::isMarked).toList();
    }

    private boolean isMarked(ProcessHandle process) {
        return variables(process).contains(mark);
    }

    /** Returns the variables that a process was started with, each after a NUL. */
    private static String variables(ProcessHandle process) {
        return "\0" + read(process, "environ");
    }

    private static String read(ProcessHandle process, String file) {
        try {
            return Files.readString(Path.of("/proc", Long.toString(process.pid()), file), StandardCharsets.ISO_8859_1);
        } catch (IOException endedOrAnotherUsers) {
            return "";
        }
    }
}
