package io.github.panampi.tests.p2p;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.panampi.mpi.CodecException;
import io.github.panampi.mpi.pool.Shared;
import io.github.panampi.mpi.pool.TaskPool;
import java.awt.Point;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The task pool's shared values, initializers, map and progress. */
abstract class SweepChapter extends OnARing {
    /** Each rank has its own, so they show what happened where. */
    private static final AtomicInteger COUNT = new AtomicInteger();

    private static volatile int rankHere;

    /** Counts how often it arrives. */
    static final class Table implements Serializable {
        private static final long serialVersionUID = 1;
        final int[] squares = IntStream.range(0, 100).map(i -> i * i).toArray();

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            COUNT.incrementAndGet();
        }
    }

    static final class Unreadable implements Serializable {
        private static final long serialVersionUID = 1;

        private void readObject(ObjectInputStream in) throws IOException {
            throw new IOException("unreadable");
        }
    }

    @BeforeEach
    void reset() {
        COUNT.set(0);
        rankHere = me;
    }

    private int onceOnAWorker() {
        return me > 0 || world.size() == 1 ? 1 : 0;
    }

    private static Stream<Integer> numbers(int count) {
        return IntStream.range(0, count).boxed();
    }

    @Test
    void aSharedValueReachesEachWorkerOnceAndLastsForTheTasksBeforeItsClose() throws Exception {
        TaskPool.run(world, pool -> {
            Table original = new Table();
            Shared<Table> table = pool.share(original);
            assertThat(table.get()).isSameAs(original);
            List<CompletableFuture<Integer>> squares = numbers(40)
                    .map(i -> pool.submit(
                            () -> CompletableFuture.supplyAsync(table::get).get().squares[i]))
                    .toList();
            table.close();
            CompletableFuture<Integer> late = pool.submit(() -> table.get().squares[0]);

            assertThat(squares.stream().map(CompletableFuture::join))
                    .isEqualTo(numbers(40).map(i -> i * i).toList());
            assertThatExceptionOfType(ExecutionException.class)
                    .isThrownBy(late::get)
                    .withMessageContaining("closed");
            assertThat(pool.share(null).get()).isNull();
        });
        assertThat(COUNT).hasValue(onceOnAWorker());
    }

    @Test
    void anInitializerRunsOnceOnEachWorkerAndItsResultStaysThere() throws Exception {
        TaskPool.run(world, pool -> {
            CompletableFuture<Integer> earlier = pool.submit(() -> {
                Thread.sleep(50);
                return COUNT.get();
            });
            Shared<Thread> unserializable = pool.onEachWorker(() -> {
                COUNT.incrementAndGet();
                return Thread.currentThread();
            });
            assertThat(earlier.get()).isZero();
            assertThat(pool.map(numbers(50), 1, _ -> unserializable.get().equals(Thread.currentThread())))
                    .hasSize(50)
                    .containsOnly(true);
            assertSays(IllegalStateException.class, "outside a task", unserializable::get);
        });
        assertThat(COUNT).hasValue(onceOnAWorker());
    }

    @Test
    void whatFailsOnOneWorkerIsThrownWhereItWasShared() throws Exception {
        int last = world.size() - 1;
        TaskPool.run(world, pool -> {
            assertThatExceptionOfType(ExecutionException.class)
                    .isThrownBy(() -> pool.onEachWorker(() -> Integer.parseInt(rankHere == last ? "x" : "1")))
                    .havingCause()
                    .isInstanceOf(NumberFormatException.class)
                    .satisfies(thrown -> assertThat(thrown.getSuppressed()[0]).hasMessageEndingWith("rank " + last));
            assertSays(ExecutionException.class, "Point is not on the allow-list", () -> pool.share(new Point()));
            Unreadable unreadable = new Unreadable();
            assertSays(ExecutionException.class, "unreadable", () -> pool.share(unreadable));
            assertSays(
                    CompletionException.class,
                    "unreadable",
                    () -> pool.map(numbers(9), _ -> unreadable.hashCode()).toList());
            assertThat(pool.map(numbers(3), i -> -i)).containsExactly(0, -1, -2);
        });
    }

    @Test
    void aMapKeepsTheOrderAndSendsItsFunctionOnce() throws Exception {
        TaskPool.run(world, pool -> {
            Table table = new Table();
            Stream<Integer> squares = pool.map(numbers(100), 3, i -> {
                Thread.sleep(i == 1 ? 50 : 0);
                return table.squares[i];
            });
            assertThat(pool.map(squares, square -> square == 4 ? null : -square))
                    .isEqualTo(numbers(100).map(i -> i == 2 ? null : -i * i).toList());
            assertThat(pool.map(Stream.empty(), _ -> 1)).isEmpty();
            assertThatIllegalArgumentException().isThrownBy(() -> pool.map(numbers(1), 0, i -> i));
        });
        assertThat(COUNT).hasValue(onceOnAWorker());
    }

    @Test
    void aMapReadsAnEndlessStreamOnlyALittleAheadOfItsConsumer() throws Exception {
        TaskPool.run(world, pool -> {
            AtomicInteger read = new AtomicInteger();
            AtomicBoolean closed = new AtomicBoolean();
            Stream<Integer> endless = Stream.generate(read::getAndIncrement).onClose(() -> closed.set(true));
            try (Stream<Integer> results = pool.map(endless, 5, i -> i)) {
                assertThat(read).hasValue(0);
                results.limit(1000)
                        .forEach(i -> assertThat(read.get() - i).isBetween(1, 5 * (16 * pool.workers() + 1)));
            }
            assertThat(closed).isTrue();
            assertThat(pool.map(numbers(100_000), i -> 2L * i).reduce(0L, Long::sum))
                    .isEqualTo(99_999L * 100_000);
        });
    }

    @Test
    void aMapDeliversTheResultsBeforeAFailure() throws Exception {
        TaskPool.run(world, pool -> {
            List<Integer> seen = new ArrayList<>();
            assertThatExceptionOfType(CompletionException.class)
                    .isThrownBy(() -> pool.map(numbers(5000), i -> i == 777 || i == 900 ? Math.floorDiv(i, 0) : i)
                            .forEach(seen::add))
                    .withMessageContaining("index 777")
                    .withCauseInstanceOf(ArithmeticException.class);
            assertThat(seen).isEqualTo(numbers(777).toList());
            assertThatExceptionOfType(CompletionException.class)
                    .isThrownBy(() -> pool.map(numbers(9), _ -> new Object()).count())
                    .withCauseInstanceOf(CodecException.class);
        });
    }

    private String progressOf(boolean terminal, TaskPool.Master master) throws Exception {
        ByteArrayOutputStream shown = new ByteArrayOutputStream();
        PrintStream errors = System.err;
        System.setProperty("panampi.terminal", "" + terminal);
        System.setErr(new PrintStream(shown, true, StandardCharsets.UTF_8));
        try {
            TaskPool.run(world, pool -> {
                pool.showProgress();
                master.run(pool);
                while (terminal && shown.size() == 0) {
                    Thread.sleep(10);
                }
            });
        } finally {
            System.setErr(errors);
            System.clearProperty("panampi.terminal");
        }
        return shown.toString(StandardCharsets.UTF_8);
    }

    @Test
    void progressCountsTasksAndItemsAndSteersOnlyATerminal() throws Exception {
        String log = progressOf(false, pool -> {
            pool.share(pool.submit(() -> 1).get());
            pool.map(numbers(1500), i -> i).forEach(_ -> {});
        });
        String screen = progressOf(
                true,
                pool -> assertThat(pool.map(numbers(2000), 1, i -> i).findFirst())
                        .hasValue(0));
        if (me == 0) {
            assertThat(log).doesNotContain("\033").containsPattern("1,501 tasks done in 0:00:\\d\\d\n$");
            assertThat(screen).startsWith("\r\033[K").contains(" of 2,000 tasks done in 0:00:", "\033[A\n");
        } else {
            assertThat(log + screen).isEmpty();
        }
    }
}
