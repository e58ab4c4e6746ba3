package io.github.panampi.tests.shmem;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.ThreadLevel;
import io.github.panampi.shmem.Cmp;
import io.github.panampi.shmem.Context;
import io.github.panampi.shmem.Reduction;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.ShmemOptions;
import io.github.panampi.shmem.ShmemOptions.Threads;
import io.github.panampi.shmem.SignalOp;
import io.github.panampi.shmem.SymLock;
import io.github.panampi.shmem.SymLongs;
import io.github.panampi.shmem.Team;
import io.github.panampi.shmem.raw.neutral.Implementation;
import io.github.panampi.tool.Tool;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** The programs of {@link ShmemJobsTest}. */
final class Programs {
    private Programs() {}

    /** Asks for a heap of 8 MiB, and prints the largest power of two that fits. */
    static final class SmallHeap {
        public static void main(String[] args) {
            MemorySegment[] survivor = new MemorySegment[1];
            Shmem.run(ShmemOptions.defaults().heapSize(8 << 20).sameHost(false), shmem -> {
                assertThat(shmem.usesSameHostPath()).isFalse();
                survivor[0] = shmem.longs(1).local().segment();
                for (long mib = 1; ; mib *= 2) {
                    try {
                        shmem.bytes(mib << 20).close();
                    } catch (IllegalStateException full) {
                        System.out.println("fits " + mib / 2 + " MiB: " + full.getMessage());
                        break;
                    }
                }
                // Left held, with a newer array to be freed first: the other PE must still get the lock.
                SymLock lock = shmem.newLock();
                shmem.world().newContext();
                shmem.longs(1);
                lock.acquire();
            });
            assertThatIllegalStateException().isThrownBy(() -> survivor[0].get(JAVA_LONG, 0));
        }
    }

    /** PE 1 fails inside a lock, an array, a team and a scope, while PE 0 waits elsewhere. */
    static final class Failing {
        public static void main(String[] args) {
            try (Shmem shmem = Shmem.open();
                    Scope scope = shmem.scope();
                    SymLongs flag = shmem.longs(1);
                    SymLock lock = shmem.newLock();
                    Team.Axes _ = shmem.world().split2d(2)) {
                scope.own(shmem.ints(1));
                if (shmem.myPe() == 0) {
                    flag.waitUntil(0, Cmp.NE, 0);
                }
                try (SymLock.Held _ = lock.acquire()) {
                    throw new IllegalStateException("out of cheese");
                }
            }
        }
    }

    /** Threads share a lock and a counter, and have a context and a team each. */
    static final class Threaded {
        private static final int THREADS = 3;
        private static final int ROUNDS = 30;

        public static void main(String[] args) {
            Shmem.run(ShmemOptions.defaults().threads(Threads.MULTIPLE).sameHost(false), shmem -> {
                assertThat(shmem.threadLevel()).isEqualTo(Threads.MULTIPLE);
                SymLock lock = shmem.newLock();
                SymLongs totals = shmem.longs(2);
                List<Callable<Long>> work = new ArrayList<>();
                for (int i = 0; i < THREADS; i++) {
                    Team team =
                            shmem.world().splitStrided(0, 1, shmem.peCount()).orElseThrow();
                    SymLongs mine = shmem.longs(1);
                    work.add(() -> work(shmem, team, lock, totals, mine));
                }
                long everyRound = (long) ROUNDS * shmem.peCount();
                try (ExecutorService threads = Executors.newFixedThreadPool(THREADS)) {
                    for (Future<Long> sum : threads.invokeAll(work)) {
                        assertThat(sum.get()).isEqualTo(everyRound);
                    }
                }
                shmem.barrierAll();
                assertThat(new long[] {totals.get(0, 0), totals.get(1, 0)}).containsOnly(THREADS * everyRound);
            });
        }

        private static long work(Shmem shmem, Team team, SymLock lock, SymLongs totals, SymLongs mine) {
            long sum = 0;
            try (Context context = team.newContext()) {
                for (int i = 0; i < ROUNDS; i++) {
                    totals.on(context).inc(0, 0);
                    try (SymLock.Held _ = lock.acquire()) {
                        long[] seen = new long[1];
                        totals.getNbi(1, Buf.of(seen), 0);
                        shmem.quiet();
                        totals.put(1, seen[0] + 1, 0);
                    }
                    mine.local().copyFrom(new long[] {1});
                    team.reduce(mine, mine, Reduction.SUM);
                    sum += mine.get(0, shmem.myPe());
                }
            }
            return sum;
        }
    }

    /** Splits a team while an MPI receive would take any message. */
    static final class BesideMpi {
        public static void main(String[] args) {
            try (Mpi mpi = Mpi.open(ThreadLevel.SERIALIZED);
                    Shmem shmem = Shmem.open(ShmemOptions.defaults().threads(Threads.MULTIPLE))) {
                // Sandia's library does not stand on MPI's locks.
                assertThat(shmem.threadLevel())
                        .isEqualTo(Implementation.isSandia() ? Threads.MULTIPLE : Threads.SERIALIZED);
                Comm world = mpi.world();
                long[] message = new long[1];
                Request any = world.irecv(Buf.of(message), Comm.ANY_SOURCE, Comm.ANY_TAG);
                SymLongs ones = shmem.longs(1);
                ones.put(0, 1, shmem.myPe());

                try (Team.Axes grid = shmem.world().split2d(2)) {
                    grid.y().reduce(ones, ones, Reduction.SUM);
                    assertThat(ones.get(0, shmem.myPe())).isEqualTo(grid.y().peCount());
                }

                world.send(Buf.of(new long[] {42}), world.rank(), 1);
                any.await();
                assertThat(message).containsExactly(42);
            }
        }
    }

    /** Prints the calls that a tool sees on PE 0. */
    static final class Watched {
        public static void main(String[] args) {
            List<String> calls = new CopyOnWriteArrayList<>();
            if (args.length > 0) {
                Tool.install(function -> Optional.of(call -> {
                    calls.add(function.name());
                    call.proceed();
                }));
            }
            Shmem.run(shmem -> {
                calls.clear();
                try (SymLongs cells = shmem.longs(2);
                        Team reversed = shmem.world().splitStrided(1, -1, 2).orElseThrow()) {
                    cells.put(0, 1, 1 - shmem.myPe());
                    cells.get(0, 1 - shmem.myPe());
                    cells.putSignal(0, Buf.of(new long[1]), cells, 1, SignalOp.SET, 1, 1 - shmem.myPe());
                    cells.slice(1, 1).waitSet(Cmp.EQ, 1).waitUntilAny();
                    shmem.world().reduce(cells, cells, Reduction.SUM);
                    reversed.reduce(cells, cells, Reduction.SUM);
                }
                if (shmem.myPe() == 0) {
                    System.out.println("same host: " + shmem.usesSameHostPath());
                    calls.forEach(System.out::println);
                }
            });
        }
    }
}
