package io.github.panampi.tests.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.tests.safety.Model.Member;
import io.github.panampi.tests.support.Gcc;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A job that ends well has status 0 and prints nothing of its own. */
class NormalEndingTest {
    private static final String DONE = "done";

    @EachRuntime
    void ranksMayReturnWithoutClosingWhileOneWorksOn(Library library, Model model) {
        isQuiet(
                Job.viaMpiexec(library, Returner.class)
                        .asShipped()
                        .env("PANAMPI_LIBRARY", library.file().toString())
                        .jvm("-Dpanampi.grace=1")
                        .args(model.name()),
                2);
    }

    @EachRuntime
    void ranksMayCloseTwiceExitAfterClosingOrLiveOnAWorker(Library library, Model model) {
        isQuiet(Job.of(library, Closer.class).asShipped().ranks(3).args(model.name()), 3);
    }

    @Matrix.EachShmem
    void mpiAndOpenShmemOpenAndCloseInEitherOrder(Library library) {
        isQuiet(Job.of(library, Both.class).ranks(3).args("MPI"), 3);
        isQuiet(Job.of(library, Both.class).ranks(3).args("SHMEM"), 3);
    }

    /** Without single-copy transfers, the message moves only while its sender helps. */
    @Matrix.EachMpi
    void aDroppedSendReachesAReceiverThatComesAfterTheSenderHasClosed(Library library) {
        isQuiet(overLoopback(Job.of(library, Dropper.class)).args("received"), 2);
        Job bare = Job.viaMpiexec(library, Dropper.class)
                .env("PANAMPI_LIBRARY", library.file().toString());
        // With no barrier before it, MPICH 5's finalize remarks on the send that it goes on to finish.
        Result result = overLoopback(bare).args("received").run().assertStatus(0);
        assertThat(result.lines()).containsExactly(DONE, DONE);
    }

    /** Rank 1 answers what rank 0 asks in its finalize before it asks the same, which MPICH 4 alone leaves unanswered. */
    @Test
    void ranksFinalizeOverTcpAtDifferentTimes() {
        Library library = Matrix.only(Library.MPICH4);
        Job bare = Job.viaMpiexec(library, Straggler.class)
                .env("PANAMPI_LIBRARY", library.file().toString());
        isQuiet(overLoopback(bare), 2);
    }

    @EachRuntime
    void finalizeRunsOnceOnAThreadThatTheLibraryPermits(Library library, Model model) {
        Path tool = Gcc.sharedObject("safety/ending_thread.c", library);
        Job job = Job.viaPanampi(library, Wanderer.class, "--preload", tool.toString());

        assertThat(job.ranks(3).args(model.name()).run().assertSuccess().lines())
                .containsExactlyInAnyOrder(
                        "finalize on the opening thread",
                        "finalize on a permitted thread",
                        "finalize on a permitted thread");
    }

    @Test
    void aThreadThatNeverCalledMayDieOfWhatTheProgramsHandlerTakes() {
        isQuiet(Job.of(Matrix.any(), Bystander.class), 2);
    }

    /** MPICH 4 may warn of the messages, and MPICH 5 would crash on them. */
    @Matrix.EachMpi
    void aDroppedSendThatNobodyReceivesDoesNotHangTheJob(Library library) {
        Result result = Job.of(library, Dropper.class).args("ignored").run().assertStatus(0);
        assertThat(result.lines()).filteredOn(DONE::equals).hasSize(2);
    }

    private static Job overLoopback(Job job) {
        return job.env("UCX_TLS", "self,tcp")
                .env("UCX_NET_DEVICES", "lo")
                .env("OMPI_MCA_pml", "ob1")
                .env("OMPI_MCA_btl", "self,tcp")
                .env("OMPI_MCA_btl_tcp_if_include", "lo");
    }

    private static void isQuiet(Job job, int ranks) {
        assertThat(job.run().assertSuccess().lines()).hasSize(ranks).containsOnly(DONE);
    }

    static final class Returner {
        public static void main(String[] args) throws InterruptedException {
            Member member = Model.valueOf(args[0]).open();
            member.barrier();
            if (member.rank() == 1) {
                Thread.sleep(2000); // Longer than a failing rank's grace.
            }
            Runtime.getRuntime().addShutdownHook(new Thread(member::close));
            System.out.println(DONE);
        }
    }

    static final class Closer {
        public static void main(String[] args) throws InterruptedException {
            Model model = Model.valueOf(args[0]);
            switch (System.getenv("PANAMPI_RANK")) {
                case "0" -> {
                    assertThatIllegalStateException()
                            .isThrownBy(model.runtime()::enter)
                            .withMessageContaining("is not open");
                    Member member = visit(model);
                    member.close();
                    assertThatIllegalStateException()
                            .isThrownBy(member::barrier)
                            .withMessageContaining("is closed");
                    assertThatIllegalStateException().isThrownBy(member::scope).withMessageContaining("is closed");
                    assertThatIllegalStateException()
                            .isThrownBy(model::open)
                            .withMessageContaining("cannot be opened again");
                }
                case "1" -> {
                    visit(model);
                    System.out.println(DONE);
                    System.exit(0);
                }
                default -> {
                    Thread worker = new Thread(() -> visit(model));
                    worker.start();
                    worker.join();
                }
            }
            System.out.println(DONE);
        }

        private static Member visit(Model model) {
            try (Member member = model.open()) {
                assertThatIllegalStateException().isThrownBy(model::open).withMessageContaining("already open");
                member.barrier();
                return member;
            }
        }
    }

    /** Rank 0 just returns, rank 1 closes on another thread, and rank 2 opens on a thread that then ends. */
    static final class Wanderer {
        public static void main(String[] args) throws InterruptedException {
            Model model = Model.valueOf(args[0]);
            switch (System.getenv("PANAMPI_RANK")) {
                case "0" -> model.open();
                case "1" -> Thread.ofPlatform().start(model.open()::close).join();
                default -> Thread.ofPlatform().start(model::open).join();
            }
        }
    }

    static final class Bystander {
        public static void main(String[] args) {
            Thread.setDefaultUncaughtExceptionHandler((_, _) -> System.out.println(DONE));
            Mpi.run(mpi -> {
                Thread.ofPlatform().start(() -> Integer.parseInt("no number")).join();
                mpi.world().barrier();
            });
        }
    }

    static final class Straggler {
        public static void main(String[] args) {
            Mpi.run(mpi -> {
                Comm world = mpi.world();
                world.barrier();
                for (int i = 0; i < 500 * world.rank(); i++) {
                    assertThat(world.iprobe(0, 0)).isEmpty();
                    Thread.sleep(1);
                }
            });
            System.out.println(DONE);
        }
    }

    /** Rank 0 closes MPI first, rank 1 OpenSHMEM first, and rank 2 returns with MPI owned by OpenSHMEM's scope. */
    static final class Both {
        public static void main(String[] args) {
            Mpi first = args[0].equals("MPI") ? Mpi.open() : null;
            Shmem shmem = Shmem.open();
            Mpi mpi = first == null ? Mpi.open() : first;
            assertThat(mpi.world().allReduce((long) shmem.myPe(), Op.SUM)).isEqualTo(3);
            shmem.barrierAll();
            if (shmem.myPe() == 0) {
                mpi.close();
                assertThatIllegalStateException().isThrownBy(mpi::world);
                assertThat(shmem.peCount()).isEqualTo(3);
                shmem.close();
            } else if (shmem.myPe() == 1) {
                shmem.close();
                assertThatIllegalStateException().isThrownBy(shmem::barrierAll);
                assertThat(mpi.self().allReduce(5L, Op.SUM)).isEqualTo(5);
                mpi.close();
            } else {
                shmem.scope().own(mpi);
            }
            System.out.println(DONE);
        }
    }

    static final class Dropper {
        public static void main(String[] args) {
            byte[] message = new byte[8 << 20];
            Arrays.fill(message, (byte) 7);
            Mpi.run(mpi -> {
                Comm world = mpi.world();
                world.barrier();
                if (world.rank() == 0) {
                    world.isend(Buf.of(message), 1, 0);
                } else if (args[0].equals("received")) {
                    Thread.sleep(500);
                    byte[] received = new byte[message.length];
                    world.recv(Buf.of(received), 0, 0);
                    assertThat(Arrays.mismatch(received, message)).isEqualTo(-1);
                }
                if (args[0].equals("ignored")) {
                    dropOnACopy(world, copy -> copy.isend(Buf.of(message), 1, 0));
                    dropOnACopy(world, copy -> copy.batch().isend(Buf.of(message), 1, 0));
                    dropOnACopy(
                            world, copy -> copy.sendInit(Buf.of(message), 1, 0).start());
                }
            });
            System.out.println(DONE);
        }

        private static void dropOnACopy(Comm world, Consumer<Comm> send) {
            Comm copy = world.dup();
            if (world.rank() == 0) {
                send.accept(copy);
            } else {
                copy.probe(0, 0);
            }
        }
    }
}
