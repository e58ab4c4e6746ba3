package io.github.panampi.samples;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.ThreadLevel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** On each rank, 10,000 virtual threads each wait for a message of their own from the rank before. */
public final class Mailboxes {
    private static final int THREADS = 10_000;

    private Mailboxes() {}

    /** Runs on any number of ranks. */
    public static void main(String[] args) {
        Mpi.run(ThreadLevel.MULTIPLE, mpi -> {
            Comm world = mpi.world();
            int next = (world.rank() + 1) % world.size();
            List<Future<Integer>> answers = new ArrayList<>();
            try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
                for (int i = 0; i < THREADS; i++) {
                    int tag = i;
                    answers.add(threads.submit(() -> {
                        int[] value = new int[1];
                        world.recv(Buf.of(value), Comm.ANY_SOURCE, tag); // parks this thread alone
                        return value[0];
                    }));
                }
                for (int tag = 0; tag < THREADS; tag++) {
                    world.send(Buf.of(new int[] {tag * tag}), next, tag);
                }
            }
            for (int tag = 0; tag < THREADS; tag++) {
                if (answers.get(tag).get() != tag * tag) {
                    throw new AssertionError("Thread " + tag + " got another's message");
                }
            }
            if (world.rank() == 0) {
                System.out.println(THREADS + " virtual threads each got their own message");
            }
        });
    }
}
