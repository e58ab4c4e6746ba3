package io.github.panampi.tests.comms;

import static io.github.panampi.tests.comms.Expect.misused;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.launch.JavaJob;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.AttributeKey;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.tests.p2p.TooLong;
import io.github.panampi.tests.support.Gcc;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Project;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;

class OtherLanguagesTest {
    /** C pads this after the first and the last member. */
    record Particle(byte kind, double mass, int id) {}

    @Matrix.EachMpi
    void aJavaRankAndACRankShareOneJob(Library library) {
        List<String> programs = new ArrayList<>(List.of("-n", "1"));
        programs.addAll(javaRank(library));
        programs.addAll(List.of(":", "-n", "1", cRank(library)));
        assertTheyUnderstandEachOther(library, programs);
    }

    @Matrix.EachMpi
    void aShellMayStartJavaOnOneRankAndCOnAnother(Library library) {
        String script = "[ ${OMPI_COMM_WORLD_RANK:-$PMI_RANK} = 0 ] && exec \"$@\"; exec \"$0\"";
        List<String> program = new ArrayList<>(List.of("-n", "2", "sh", "-c", script, cRank(library)));
        program.addAll(javaRank(library));
        assertTheyUnderstandEachOther(library, program);
    }

    private static List<String> javaRank(Library library) {
        return List.of(
                JavaJob.java().toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-Dpanampi.library=" + library.file(),
                "-cp",
                Project.classPath(),
                JavaRank.class.getName());
    }

    private static String cRank(Library library) {
        return Gcc.executable("comms/c_rank.c", library).toString();
    }

    private static void assertTheyUnderstandEachOther(Library library, List<String> programs) {
        List<String> command = new ArrayList<>(List.of(library.launcher().toString()));
        if (library.hasShmem()) {
            command.add("--oversubscribe");
        }
        command.addAll(programs);
        Job job = Job.command(command);
        new JavaJob(library.installation(), 2).processBuilder().environment().forEach(job::env);

        assertThat(job.run().assertStatus(0).lines())
                .containsExactlyInAnyOrder(
                        "C got 3 ints, and the sum is 30",
                        "C got 0 wrong particles, and the maximum is -2.5",
                        "Java got [2, -4, 2000000000] [0.25, -1.5] and the sum is 30",
                        "Java got [Particle[kind=2, mass=3.0, id=-7], Particle[kind=3, mass=0.5, id=-8]]");
    }

    static final class JavaRank {
        private static final int MANY = 50_000;

        public static void main(String[] args) {
            Mpi.run(mpi -> {
                Comm world = mpi.world();
                int[] ints = {1, -2, 1_000_000_000};
                double[] doubles = {0.5, -3};
                Particle[] particles = {new Particle((byte) 1, 1.5, 7), new Particle((byte) 2, 0.25, 8)};
                for (Buf<?> data : List.<Buf<?>>of(Buf.of(ints), Buf.of(doubles), Buf.of(particles))) {
                    world.send(data, 1, 0);
                    world.recv(data, 1, 0);
                }
                exchangeMany(world);
                int sum;
                try (Comm copy = world.dup()) {
                    sum = copy.allReduce(10, Op.SUM);
                }
                System.out.println("Java got " + Arrays.toString(ints) + " " + Arrays.toString(doubles)
                        + " and the sum is " + sum);
                System.out.println("Java got " + Arrays.toString(particles));
            });
        }

        /** There are enough records for the libraries to cut them into several messages. */
        private static void exchangeMany(Comm world) {
            Particle[] all = new Particle[2 * MANY];
            Arrays.setAll(all, i -> new Particle((byte) i, i / 2.0, -i));
            Particle[] gathered = new Particle[all.length];
            world.send(Buf.of(all), 1, 0);
            world.scatterInPlace(Buf.of(all), 0);
            world.broadcast(Buf.of(all), 0);
            world.allGather(Buf.of(all).slice(0, MANY), Buf.of(gathered));
            assertThat(Arrays.mismatch(gathered, all)).isEqualTo(-1);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> world.allReduce(Double.NaN, Op.MAX))
                    .withMessageContaining("panampi.allRanksJava");
            assertThat(world.allReduce(-7.0, Op.MAX)).isEqualTo(-2.5);
        }
    }

    @Matrix.EachMpi
    void javaJoinsARuntimeThatCOwnsAndLeavesItAsItWas(Library library) {
        Job.of(library, Guest.class)
                .ranks(2)
                .args(Gcc.sharedObject("comms/host.c", library).toString())
                // C loads the library here, so nobody keeps UCX off the JVM's signals, or the job off the network.
                .env("UCX_ERROR_SIGNALS", "")
                .env("UCX_TLS", "self,sm")
                .env("OMPI_MCA_btl", "self,vader")
                .run()
                .assertSuccess()
                .assertPrintedOnce("self's attribute was deleted with 2 ranks")
                .assertPrintedOnce("C finalized");
    }

    static final class Guest {
        private final SymbolLookup host;

        private Guest(String file) {
            host = SymbolLookup.libraryLookup(Path.of(file), Arena.global());
        }

        private long call(String function, long argument) throws Throwable {
            return (long) Linker.nativeLinker()
                    .downcallHandle(host.findOrThrow(function), FunctionDescriptor.of(JAVA_LONG, JAVA_LONG))
                    .invokeExact(argument);
        }

        public static void main(String[] args) throws Throwable {
            new Guest(args[0]).run();
        }

        private void run() throws Throwable {
            long world = call("start", 0);
            long kept = call("reversed", world);
            try (Mpi mpi = Mpi.open()) {
                assertThat(mpi.world().nativeHandle()).isEqualTo(world);
                FutureTask<Void> elsewhere = new FutureTask<>(mpi::close, null);
                new Thread(elsewhere).start();
                assertThatThrownBy(elsewhere::get).hasMessageContaining("allows only the thread that opened it");
                assertThat(call("errors_are_fatal", world)).isZero();
                exchangeHandles(mpi);
                TooLong.messageStopsAtTheBuffersEnd(mpi);
                assertThat(mpi.adopt(kept).size()).isEqualTo(2);
                mpi.self().setAttribute(AttributeKey.<Comm>create().deletedBy(Guest::report), mpi.world());
            }
            assertThat(call("errors_are_fatal", world)).isOne();
            assertThat(call("errors_are_fatal", call("self", 0))).isOne();
            assertThat(call("errors_are_fatal", kept)).isOne();
            assertThat(call("count", kept)).isEqualTo(2);
            call("release", kept);
            if (call("finish", 0) == 0) {
                System.out.println("C finalized");
            }
        }

        private void exchangeHandles(Mpi mpi) throws Throwable {
            Comm world = mpi.world();
            try (Comm alone = world.split(world.rank(), 0)) {
                assertThat(call("count", alone.nativeHandle())).isOne();
            }
            long handle = call("reversed", world.nativeHandle());
            Comm adopted = mpi.adopt(handle);
            assertThat(adopted.allGather(world.rank())).containsExactly(1, 0);
            call("release", handle);
            misused("is closed", adopted::barrier);
        }

        private static void report(Comm world) {
            int ranks = world.allReduce(1, Op.SUM);
            if (world.rank() == 0) {
                System.out.println("self's attribute was deleted with " + ranks + " ranks");
            }
        }
    }
}
