package io.github.panampi.tests.p2p;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.panampi.mpi.CodecException;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.pool.TaskPool;
import java.awt.Point;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.naming.NamingException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

abstract class PoolChapter extends OnARing {
    record Square(int side) implements TaskPool.Task<Integer> {
        @Override
        public Integer call() {
            return side * side;
        }
    }

    static final class Unsendable extends RuntimeException {
        private static final long serialVersionUID = 1;
        final Object lock = new Object();

        Unsendable() {
            super("holds a lock");
        }
    }

    /** An exception that fails in one way when it is asked, written or read. */
    static final class Rude extends RuntimeException {
        private static final long serialVersionUID = 1;
        static final List<String> WAYS = List.of("message", "recursion", "cause", "copy", "write", "read");

        private final String way;
        private final transient String detail = String.valueOf(1);

        Rude(String way) {
            this.way = way;
        }

        @Override
        public String getMessage() {
            return switch (way) {
                case "message" -> throw new Rude(way);
                case "recursion" -> toString();
                case "copy" -> detail.trim();
                default -> way;
            };
        }

        @Override
        public synchronized Throwable getCause() {
            return way.equals("cause") ? new Rude("message") : null;
        }

        private void writeObject(ObjectOutputStream out) throws IOException {
            if (way.equals("write")) {
                throw new AssertionError("not written");
            }
            out.defaultWriteObject();
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            if (way.equals("read")) {
                throw new Rude("message");
            }
        }
    }

    record Located(Point where) implements Serializable {}

    /** Each rank has its own, so a task shows where it ran. */
    private static final AtomicInteger RAN_HERE = new AtomicInteger();

    private static Throwable failureOf(Future<?> future) {
        return assertThrows(ExecutionException.class, future::get).getCause();
    }

    private static void assertFailsWith(String text, Future<?> future) {
        String message =
                assertInstanceOf(CodecException.class, failureOf(future)).getMessage();
        assertTrue(message.contains(text), message);
    }

    @Test
    void tasksRunOnTheOtherRanksOrOnTheOnlyOne() throws Exception {
        RAN_HERE.set(0);
        TaskPool.run(world, pool -> {
            assertEquals(Math.max(1, world.size() - 1), pool.workers());
            List<CompletableFuture<String>> futures = IntStream.range(0, 40)
                    .mapToObj(i -> pool.submit(() -> {
                        RAN_HERE.incrementAndGet();
                        return "task " + i;
                    }))
                    .toList();
            for (int i = 0; i < 40; i++) {
                assertEquals("task " + i, futures.get(i).get());
            }
        });
        assertEquals(me > 0 || world.size() == 1, RAN_HERE.get() > 0);
        assertEquals(40, world.allReduce(RAN_HERE.get(), Op.SUM));
    }

    @Test
    void everyWayOfSubmittingWorks() throws Exception {
        RAN_HERE.set(0);
        TaskPool.run(world, pool -> {
            Runnable count = (Runnable & Serializable) () -> RAN_HERE.incrementAndGet();
            assertNull(pool.submit(count).get());
            assertEquals("given", pool.submit(count, "given").get());
            assertNull(pool.submit(() -> null).get());
            List<Future<Integer>> squares = pool.invokeAll(List.of(new Square(2), new Square(3)));
            assertEquals(List.of(4, 9), squares.stream().map(Future::resultNow).toList());
            TaskPool.Task<Integer> failing = () -> Integer.parseInt("x");
            assertEquals(25, pool.invokeAny(List.of(failing, new Square(5))));
            assertThrows(ExecutionException.class, () -> pool.invokeAny(List.of(failing)));
            assertEquals(
                    16,
                    pool.submit(new Square(2))
                            .thenApply(side -> pool.submit(new Square(side)).join())
                            .get());
            pool.execute(count);
        });
        assertEquals(3, world.allReduce(RAN_HERE.get(), Op.SUM));
    }

    @Test
    void whatGoesWrongComesBackThroughTheFutureAndThePoolGoesOn() throws Exception {
        TaskPool.run(world, pool -> {
            Throwable thrown = failureOf(pool.submit(() -> {
                throw new IOException("no disk");
            }));
            assertEquals("no disk", assertInstanceOf(IOException.class, thrown).getMessage());
            assertTrue(thrown.getSuppressed()[0].getMessage().startsWith("The task ran on rank"));
            assertInstanceOf(AssertionError.class, failureOf(pool.submit(() -> {
                throw new AssertionError();
            })));
            assertFailsWith("result cannot be serialized", pool.submit(() -> new Object()));
            assertFailsWith("holds a lock", pool.submit(() -> {
                throw new Unsendable();
            }));
            assertFailsWith("java.awt.Point is not on the allow-list", pool.submit(() -> new Point(1, 2)));
            Point captured = new Point(1, 2);
            assertFailsWith("java.awt.Point is not on the allow-list", pool.submit(() -> captured.x));
            Object lock = new Object();
            assertSays(
                    RejectedExecutionException.class,
                    "serializable",
                    () -> pool.submit(() -> lock.hashCode()).get());
            assertEquals(9, pool.submit(new Square(3)).get());
        });
    }

    @Test
    void anExceptionThatMisbehavesFailsOnlyItsOwnFuture() throws Exception {
        TaskPool.run(world, pool -> {
            for (String way : Rude.WAYS) {
                assertFailsWith("Rude", pool.submit(() -> {
                    throw new Rude(way);
                }));
            }
            assertEquals(9, pool.submit(new Square(3)).get());
        });
    }

    @Test
    void theJdksExceptionsAndWhatAResultsFieldsDeclareTravel() throws Exception {
        TaskPool.run(world, pool -> {
            assertInstanceOf(NamingException.class, failureOf(pool.submit(() -> {
                throw new NamingException("no such name");
            })));
            assertEquals(
                    new Point(1, 2),
                    pool.submit(() -> new Located(new Point(1, 2))).get().where());
        });
    }

    @Test
    void furtherClassesMayBeAllowed() throws Exception {
        TaskPool.run(
                world,
                Point.class::equals,
                pool -> assertEquals(
                        new Point(1, 2), pool.submit(() -> new Point(1, 2)).get()));
    }

    @Test
    void aMasterThatThrowsFreesTheWorkers() throws Exception {
        TaskPool.Master master = pool -> {
            pool.submit(new Square(1)).get();
            throw new IOException("gave up");
        };
        if (me == 0) {
            assertSays(IOException.class, "gave up", () -> TaskPool.run(world, master));
        } else {
            TaskPool.run(world, master);
        }
    }

    @Test
    void aFailureThatNoFutureShowsIsThrownAtTheEnd() throws Exception {
        TaskPool.Master master = pool -> pool.execute((Runnable & Serializable) () -> Integer.parseInt("x"));
        if (me == 0) {
            assertSays(ExecutionException.class, "NumberFormatException", () -> TaskPool.run(world, master));
        } else {
            TaskPool.run(world, master);
        }
    }

    @Test
    void tasksThatHaveNotBegunCanBeCancelledOrDropped() throws Exception {
        RAN_HERE.set(0);
        TaskPool.run(world, pool -> {
            Path gate = Files.createTempFile("gate", null);
            String name = gate.toString();
            Runnable hold = (Runnable & Serializable) () -> {
                while (Files.exists(Path.of(name))) {
                    LockSupport.parkNanos(1_000_000);
                }
            };
            IntStream.range(0, pool.workers()).forEach(_ -> pool.execute(hold));
            List<Future<Integer>> late = pool.invokeAll(
                    List.<TaskPool.Task<Integer>>of(() -> RAN_HERE.incrementAndGet()), 1, TimeUnit.MILLISECONDS);
            assertTrue(late.getFirst().isCancelled());
            Future<Integer> dropped = pool.submit(() -> RAN_HERE.incrementAndGet());
            assertFalse(pool.shutdownNow().isEmpty());
            assertTrue(dropped.isCancelled());
            assertThrows(RejectedExecutionException.class, () -> pool.execute(hold));
            Files.delete(gate);
            assertTrue(pool.awaitTermination(1, TimeUnit.MINUTES));
        });
        assertEquals(0, world.allReduce(RAN_HERE.get(), Op.SUM));
    }

    private int field = 3;

    @Test
    void aTaskThatCapturesThisIsToldSo() throws Exception {
        TaskPool.run(world, pool -> {
            TaskPool.Task<Integer> inner = new TaskPool.Task<>() {
                @Override
                public Integer call() {
                    return field;
                }
            };
            for (Executable mistake : List.<Executable>of(
                    () -> pool.submit(() -> field),
                    () -> pool.submit(this::toString),
                    () -> pool.submit(inner),
                    () -> pool.onEachWorker(() -> field++),
                    () -> pool.map(Stream.of(1), item -> item + field))) {
                assertSays(
                        RejectedExecutionException.class,
                        "captures 'this', a " + getClass().getName(),
                        mistake);
            }
            Object lock = new Object();
            assertFalse(assertThrows(RejectedExecutionException.class, () -> pool.submit(lock::toString))
                    .getMessage()
                    .contains("'this'"));
        });
    }
}
