package io.github.panampi.tests.comms;

import static io.github.panampi.tests.comms.Expect.refused;
import static io.github.panampi.tests.comms.Expect.unsupported;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Command;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import java.util.List;

class SpawnTest {
    private static final String AWKWARD = "two words=größe;";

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
