package io.github.panampi.junit;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Copies a job's output to the driver's, and keeps the end of it to explain a job that dies. */
final class JobOutput {
    private static final int KEPT_LINES = 60;
    private static final int DRAIN_SECONDS = 2;

    private final Deque<String> tail = new ArrayDeque<>();
    private final CompletableFuture<Boolean> copied = new CompletableFuture<>();

    JobOutput(Process launcher) {
        Thread.ofPlatform().daemon().name("panampi-junit-output").start(() -> copy(launcher));
    }

    /** Returns the last lines of a job that has ended. A process that it left behind may hold the pipe open. */
    String drain() {
        copied.completeOnTimeout(false, DRAIN_SECONDS, TimeUnit.SECONDS).join();
        synchronized (tail) {
            return String.join("\n", tail);
        }
    }

    private void copy(Process launcher) {
        try (BufferedReader reader = launcher.inputReader()) {
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                System.out.println(line);
                keep(line);
            }
        } catch (IOException e) {
            keep("(the rest is lost: " + e + ")");
        }
        copied.complete(true);
    }

    private void keep(String line) {
        synchronized (tail) {
            if (tail.size() == KEPT_LINES) {
                tail.removeFirst();
            }
            tail.addLast(line);
        }
    }
}
