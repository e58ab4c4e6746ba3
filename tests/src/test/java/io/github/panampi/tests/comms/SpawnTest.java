package io.github.panampi.tests.comms;

import static io.github.panampi.tests.comms.Expect.refused;
import static io.github.panampi.tests.comms.Expect.unsupported;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Command;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

class SpawnTest {
    private static final String AWKWARD = "two words=größe;";
    private static final List<String> UNUSUAL =
            List.of("", " a ", "line\nbreak\n", "\r\t", "\\ \\n", "a=b", ":", "'\"$HOME`*", "@x", "größe 世界 😀", "");
    /** More words and more bytes than MPICH's launcher holds. */
    private static final List<String> LONG = Stream.concat(
                    Stream.of("é".repeat(50_000)), IntStream.range(0, 2000).mapToObj(Integer::toString))
            .toList();

    @Matrix.EachMpi
    void spawnedJvmsWorkWithTheirParents(Library library) {
        Job job = Job.of(library, Parent.class).ranks(2).env("LC_ALL", "C.UTF-8");
        if (library.hasShmem()) {
            job.env("OMPI_MCA_btl", "^openib,ofi,uct").env("OMPI_MCA_btl_tcp_if_include", "lo");
        }
        List<String> lines = job.run().assertStatus(0).lines();
        if (library == Library.MPICH4) {
            assertThat(lines).containsExactly("unsupported");
        } else {
            assertThat(lines)
                    .containsExactlyInAnyOrder(
                            "child of 1: app 0, 2 parents, [one, " + AWKWARD + "], sum 3",
                            "child of 2: app 0, 2 parents, [first], sum 4",
                            "child of 2: app 1, 2 parents, [second], sum 4",
                            "sums 3 and 4");
        }
    }

    /** The locale is one in which a JVM reads only ASCII. */
    @Matrix.EachMpi
    void anyArgumentsArriveAndSpawnedJvmsShareTheHostsMemory(Library library) {
        assumeFalse(library == Library.MPICH4, "It cannot spawn");
        Job job = Job.of(library, Questioner.class).ranks(1).env("LC_ALL", "C");
        if (library.hasShmem()) {
            job.env("OMPI_MCA_btl", "^openib,ofi,uct").env("OMPI_MCA_btl_tcp_if_include", "lo");
        }
        job.run().assertStatus(0).assertPrintedOnce("all arrived");
    }

    static final class Questioner {
        static final Codec<List<String>> WORDS = Codec.serialized(List.class);

        public static void main(String[] args) {
            refused("NUL", () -> Command.of("echo", "a\0b"));
            refused("128 KiB each", () -> Command.of("echo", "x".repeat(128 << 10)));
            Mpi.run(mpi -> {
                Command unusual = Command.java(Parent.QUICK, Repeater.class, UNUSUAL.toArray(String[]::new));
                Command lengthy = Command.java(Parent.QUICK, Repeater.class, LONG.toArray(String[]::new));
                // Any other program, here one that passes its arguments on.
                List<String> words = new ArrayList<>(List.of("LC_ALL=C.UTF-8", unusual.program()));
                words.addAll(unusual.arguments());
                Comm children = mpi.world().spawn(0, unusual, lengthy, Command.of("env", words.toArray(String[]::new)));
                assertThat(children.recvObject(WORDS, 0, 0)).isEqualTo(UNUSUAL);
                assertThat(children.recvObject(WORDS, 1, 0)).isEqualTo(LONG);
                assertThat(children.recvObject(WORDS, 2, 0)).isEqualTo(UNUSUAL);
                assertThat(children.recvObject(WORDS, 0, 0)).contains("-XX:MaxRAMPercentage=18.750");
                children.disconnect();
                System.out.println("all arrived");
            });
        }
    }

    static final class Repeater {
        public static void main(String[] args) {
            Mpi.run(mpi -> {
                Comm parent = mpi.parent().orElseThrow();
                parent.sendObject(List.of(args), Questioner.WORDS, 0, 0);
                if (mpi.world().rank() == 0) {
                    parent.sendObject(
                            List.copyOf(ManagementFactory.getRuntimeMXBean().getInputArguments()),
                            Questioner.WORDS,
                            0,
                            0);
                }
                parent.disconnect();
            });
        }
    }

    static final class Parent {
        private static final List<String> QUICK = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

        public static void main(String[] args) {
            Mpi.run(mpi -> {
                Comm world = mpi.world();
                String outcome = "unsupported";
                if (mpi.supports(Feature.SPAWN)) {
                    outcome = spawn(world);
                } else {
                    unsupported(mpi, Feature.SPAWN, () -> world.spawn(0, Command.java(Child.class)));
                }
                if (world.rank() == 0) {
                    System.out.println(outcome);
                }
            });
        }

        private static String spawn(Comm world) {
            refused("/no/such/program", () -> world.spawn(0, Command.of("/no/such/program")));
            refused("no-such-program", () -> world.spawn(0, Command.of("no-such-program")));
            refused("root 2", () -> world.spawn(2, Command.java(Child.class)));
            refused("not 0", () -> Command.java(Child.class).times(0));

            Command only = Command.java(QUICK, Child.class, "one", AWKWARD);
            Comm one = world.rank() == 1 ? world.spawn(1, only) : world.spawn(1);
            int first = count(one, false);
            one.disconnect();

            // These stay connected, and end together with their parents.
            Comm two = world.spawn(
                    0, Command.java(QUICK, Child.class, "first"), Command.java(QUICK, Child.class, "second"));
            return "sums " + first + " and " + count(two, false);
        }
    }

    static final class Child {
        public static void main(String[] args) {
            Mpi.run(mpi -> {
                Comm parent = mpi.parent().orElseThrow();
                System.out.println("child of %d: app %d, %d parents, %s, sum %d"
                        .formatted(
                                mpi.world().size(),
                                mpi.environment().appNumber().orElseThrow(),
                                parent.remoteSize(),
                                List.of(args),
                                count(parent, true)));
                if (mpi.world().size() == 1) {
                    parent.disconnect();
                    assertThat(mpi.parent()).isEmpty();
                }
            });
        }
    }

    private static int count(Comm family, boolean child) {
        try (Comm all = family.merge(child)) {
            return all.allReduce(1, Op.SUM);
        }
    }
}
