package io.github.panampi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import io.github.panampi.profiler.format.Link;
import io.github.panampi.profiler.format.Profile;
import io.github.panampi.profiler.format.RegionProfile;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import java.io.IOException;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import org.junit.jupiter.api.io.TempDir;

class ProfilingTest {
    @Matrix.EachLauncher
    void eachCallIsCountedOnceWithItsBytesExceptDuringAPause(Library library, @TempDir Path folder) throws IOException {
        Job.of(library, Known.class).jvm("-Dpanampi.profile=" + folder).run().assertSuccess();

        Profile profile = new Gson().fromJson(Files.readString(folder.resolve("profile.json")), Profile.class);
        for (int rank = 0; rank < 2; rank++) {
            RegionProfile all = profile.ranks().get(rank).regions().getFirst();
            assertThat(all.functions())
                    .filteredOn(f -> !f.own())
                    .map(f -> f.name() + " " + f.calls() + " " + f.out().bytes() + " " + f.in().bytes())
                    .containsExactlyInAnyOrder(
                            rank == 0 ? "MPI_Send 1 24 0" : "MPI_Recv 1 0 24",
                            "MPI_Isend 1 8 0",
                            "MPI_Irecv 1 0 8",
                            "MPI_Waitall 1 0 0",
                            "MPI_Allreduce 1 40 40",
                            "MPI_Barrier 1 0 0");
            assertThat(all.traffic()).containsExactly(rank == 0 ? new Link(0, 1, 2, 32) : new Link(1, 0, 1, 8));
        }
    }

    static final class Known {
        public static void main(String[] args) throws MPIException {
            MPI.Init(args);
            Intracomm world = MPI.COMM_WORLD;
            int peer = 1 - world.getRank();
            world.barrier();

            MPI.pControl(0, null);
            world.barrier();
            Datatype everyThird = Datatype.createVector(2, 1, 3, MPI.INT);
            MPI.pControl(1, null);

            if (peer == 1) {
                world.send(new double[9], 3, MPI.DOUBLE, peer, 0);
            } else {
                world.recv(new double[9], 9, MPI.DOUBLE, MPI.ANY_SOURCE, MPI.ANY_TAG);
            }
            IntBuffer in = MPI.newIntBuffer(50);
            Request.waitAll(new Request[] {
                world.iRecv(in, 50, MPI.INT, MPI.ANY_SOURCE, 1),
                world.iSend(MPI.newIntBuffer(4), 1, everyThird, peer, 1)
            });
            world.allReduce(new long[5], 5, MPI.LONG, MPI.SUM);
            everyThird.free();
            MPI.Finalize();
            assertThat(MPI.getLibVersion()).containsPattern("(Open MPI|MPICH) \\d");
        }
    }
}
