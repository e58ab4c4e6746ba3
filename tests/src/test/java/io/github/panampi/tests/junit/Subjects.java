package io.github.panampi.tests.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.ThreadLevel;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.ShmemOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Test classes for {@link ExtensionTest} to run, many of which fail on purpose. Surefire passes over them. */
final class Subjects {
    static final String JOURNAL = "journal";

    private Subjects() {}

    /** Records an event with its process. In the driver the property is not set, so this would throw. */
    static void note(String event) throws IOException {
        String line = ProcessHandle.current().pid() + " " + event + "\n";
        Files.writeString(Path.of(System.getProperty(JOURNAL)), line, StandardOpenOption.APPEND);
    }

    abstract static class Base {
        @Test
        void inherited() throws IOException {
            note("inherited");
        }
    }

    @OnRanks({1, 2})
    @TestMethodOrder(MethodOrderer.MethodName.class)
    static class Journal extends Base {
        @BeforeAll
        static void beforeAll() throws IOException {
            note("beforeAll");
        }

        @BeforeEach
        void beforeEach() throws IOException {
            note("(");
        }

        @AfterEach
        void afterEach() throws IOException {
            note(")");
        }

        @AfterAll
        static void afterAll() throws IOException {
            note("afterAll");
        }

        @Test
        void own() throws IOException {
            note("own");
        }

        @Nested
        class Inner {
            @ParameterizedTest
            @ValueSource(strings = {"a", "b"})
            void nested(String value) throws IOException {
                note(value);
            }
        }
    }

    @OnRanks(2)
    @TestMethodOrder(MethodOrderer.MethodName.class)
    static class Leaving {
        private static Comm kept;

        @BeforeAll
        static void duplicate(Comm world) {
            kept = world.dup();
        }

        @AfterAll
        static void close() {
            kept.close();
        }

        @Test
        void leavesAMessage() {
            if (kept.rank() == 0) {
                kept.send(Buf.of(new int[] {1}), 1, 7);
            }
        }

        @Test
        void wouldGetIt() {
            int[] value = {2};
            kept.sendRecvInPlace(Buf.of(value), 1 - kept.rank(), 7, 1 - kept.rank(), 7);
            assertEquals(2, value[0]);
        }
    }

    @OnRanks(value = 2, check = true)
    static class LeavingUnderTheChecker extends Leaving {}

    @OnRanks(value = 2, timeoutSeconds = 600)
    @TestMethodOrder(MethodOrderer.MethodName.class)
    static class Failing {
        @Test
        void aRankFailsWhileItsPeerWaits(Comm world) {
            if (world.rank() == 1) {
                throw new IllegalStateException("broken", new ArithmeticException("the root"));
            }
            world.barrier();
        }

        @Test
        void bothFail(Comm world) {
            assertEquals(-1, world.rank());
        }

        @Test
        void dies(Comm world) {
            if (world.rank() == 1) {
                System.err.println("last words");
                Runtime.getRuntime().halt(7);
            }
            world.barrier();
        }

        @Test
        void isSkipped() {
            assumeTrue(false, "not here");
        }

        @Test
        void passes(Comm world) {
            world.barrier();
        }
    }

    @OnRanks(value = 1, timeoutSeconds = 10)
    static class Hanging {
        @Test
        void hangs() throws InterruptedException {
            new CountDownLatch(1).await();
        }
    }

    @OnRanks(1)
    static class BadExit {
        @Test
        void passes() {
            Runtime.getRuntime()
                    .addShutdownHook(new Thread(() -> Runtime.getRuntime().halt(5)));
        }
    }

    @OnRanks(1)
    static class BadLifecycle {
        @AfterAll
        static void afterAll() {
            fail("bad end");
        }

        @Nested
        class Inner {
            @BeforeAll
            static void beforeAll() {
                fail("bad start");
            }

            @Test
            void neverRuns() {}
        }

        @Nested
        class Other {
            @Test
            void passes() {}
        }
    }

    @OnRanks(1)
    static class Factory {
        @TestFactory
        List<DynamicTest> makes() {
            return List.of(
                    DynamicTest.dynamicTest("good", () -> {}),
                    DynamicTest.dynamicTest("bad", () -> assertEquals(1, 2)));
        }
    }

    @OnRanks(value = 1, jvmOptions = "-XX:NoSuchOption")
    static class BadJvm {
        @Test
        void neverRuns() {}
    }

    @OnRanks(value = 2, threads = ThreadLevel.SERIALIZED)
    static class OnShmem {
        @Test
        void meets(Shmem shmem, Scope scope) {
            scope.own(shmem.longs(1));
            assertEquals(ShmemOptions.Threads.SERIALIZED, shmem.threadLevel());
            // This would throw if the scope had opened MPI.
            Mpi.open().close();
            shmem.barrierAll();
            assertEquals(2, shmem.peCount());
        }
    }

    @OnRanks(1)
    static class OwnRuntime {
        @Test
        void opensMpiItself() {
            try (Mpi mpi = Mpi.open()) {
                assertEquals(1, mpi.world().size());
            }
            assertThrows(IllegalStateException.class, Mpi::open);
        }
    }
}
