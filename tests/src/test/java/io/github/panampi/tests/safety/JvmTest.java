package io.github.panampi.tests.safety;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.panampi.launch.JavaJob;
import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.tests.safety.Model.Member;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.StartedJob;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** With a runtime open the JVM is still a JVM, and threads that may not call get an exception. */
class JvmTest {
    /** The heap is small enough to lie where OpenSHMEM 4 would put its own. */
    @EachRuntime
    void faultsChildrenDumpsAndWrongThreadsAreHarmlessWithEachCollector(
            Library library, Model model, @TempDir Path folder) throws IOException {
        Job job = Job.of(library, Resident.class)
                .asShipped()
                .ranks(3)
                .args(model.name())
                .directory(folder)
                .jvm("-Xmx256m", "-XX:TieredStopAtLevel=4", "-XX:+UseG1GC", "-XX:-UseG1GC")
                .jvm("-XX:CompileCommand=quiet", "-XX:CompileCommand=BackgroundCompilation,*.Faults::*,false")
                .jvmOfRank(0, "-XX:+UseG1GC")
                .jvmOfRank(1, "-XX:+UseSerialGC")
                .jvmOfRank(2, "-XX:+UseZGC")
                // With these, UCX does take the signals, and only their restoring saves the JVM.
                .env("UCX_ERROR_SIGNALS", "ILL,SEGV,BUS,FPE")
                .env("UCX_DEBUG_SIGNO", "HUP");
        try (StartedJob started = job.start()) {
            String pid = started.awaitLine("rank 0 is blocked in (\\d+)").group(1);
            String jcmd = JavaJob.java().resolveSibling("jcmd").toString();
            assertThat(Job.command(List.of(jcmd, "-J-XX:TieredStopAtLevel=1", pid, "Thread.print"))
                            .run()
                            .assertStatus(0)
                            .stdout())
                    .containsPattern("(?s)\"main\".*arrier.*Resident\\.main");
            started.awaitLine("closing was refused");
            Files.createFile(folder.resolve("go"));

            assertThat(started.finish().assertSuccess().lines())
                    .contains("done with G1 Young Generation", "done with Copy", "done with ZGC Minor Cycles");
        }
    }

    /** Open MPI 4 patches libc only for OpenSHMEM, and UCX's own patch, which would come first in 5, is turned off. */
    @Matrix.EachShmem
    void aThreadInsideMadviseSurvivesTheInit(Library library) {
        Job.of(library, Adviser.class)
                .ranks(1)
                .env("UCX_MEM_EVENTS", "no")
                .run()
                .assertSuccess();
    }

    static final class Adviser {
        private static final int MADV_DONTNEED = 4;
        private static final int MADV_POPULATE_WRITE = 23;
        private static final long BYTES = 4 << 20;

        public static void main(String[] args) {
            MemorySegment madvise = Libc.function("madvise");
            long pages = Arena.global().allocate(BYTES, 4096).address();
            Thread.ofPlatform().daemon().start(() -> {
                while (true) {
                    Libc.call(madvise, pages, BYTES, MADV_DONTNEED);
                    Libc.call(madvise, pages, BYTES, MADV_POPULATE_WRITE);
                }
            });
            Model.SHMEM.run(Member::barrier);
        }
    }

    static final class Resident {
        /** HUP, INT, QUIT, ILL, ABRT, BUS, FPE, SEGV, USR2, PIPE and TERM. */
        private static final int[] SIGNALS = {1, 2, 3, 4, 6, 7, 8, 11, 12, 13, 15};

        public static void main(String[] args) throws Exception {
            List<Long> handlers = handlers();
            try (Member member = Model.valueOf(args[0]).open()) {
                assertThat(handlers()).isEqualTo(handlers);
                assertThat(nativeVariable("UCX_DEBUG_SIGNO")).isEqualTo("HUP");
                Faults.areCaught();
                assertThat(new ProcessBuilder("sh", "-c", "exit 5").start().waitFor())
                        .isEqualTo(5);
                isRefusedOn(Thread.ofPlatform(), member, "-Dpanampi.threads=multiple");
                isRefusedOn(Thread.ofVirtual(), member, "Use a platform thread");
                if (member.rank() == 0) {
                    Thread main = Thread.currentThread();
                    new Thread(() -> closeBeneath(main, member)).start();
                } else {
                    Await.until(() -> Files.exists(Path.of("go")));
                }
                member.barrier();
            }
            assertThat(handlers()).isEqualTo(handlers);
            System.out.println("done with "
                    + ManagementFactory.getGarbageCollectorMXBeans().getFirst().getName());
        }

        private static void isRefusedOn(Thread.Builder kind, Member member, String advice) throws Exception {
            FutureTask<?> attempt = new FutureTask<>(() -> assertThatIllegalStateException()
                    .isThrownBy(member::barrier)
                    .withMessageContaining(advice));
            kind.start(attempt);
            attempt.get();
        }

        private static void closeBeneath(Thread blocked, Member member) {
            Await.inside(blocked, "barrier");
            System.gc();
            System.out.println("rank 0 is blocked in " + ProcessHandle.current().pid());
            assertThatIllegalStateException()
                    .isThrownBy(member::close)
                    .withMessageContaining("while thread \"main\" is inside a call");
            System.out.println("closing was refused");
        }

        private static List<Long> handlers() {
            return IntStream.of(SIGNALS).mapToObj(Resident::handler).toList();
        }

        private static long handler(int signal) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment action = arena.allocate(JAVA_LONG, 32);
                Libc.call(Libc.function("sigaction"), signal, 0, action.address());
                return action.get(JAVA_LONG, 0);
            }
        }

        private static String nativeVariable(String name) {
            try (Arena arena = Arena.ofConfined()) {
                return Libc.string(Libc.call(
                        Libc.function("getenv"), arena.allocateFrom(name).address(), 0, 0));
            }
        }
    }
}
