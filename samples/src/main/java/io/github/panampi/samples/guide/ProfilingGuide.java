package io.github.panampi.samples.guide;

import static io.github.panampi.samples.guide.Guide.expect;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiAbi;
import io.github.panampi.mpi.MpiVariables;
import io.github.panampi.mpi.Op;
import io.github.panampi.tool.Region;
import java.util.List;

/** The examples of docs/profiling.md. */
final class ProfilingGuide {
    private ProfilingGuide() {}

    static void run(Mpi mpi) {
        phases(mpi, mpi.world());
        if (mpi.library().abi() == MpiAbi.OPEN_MPI) {
            variables(mpi, mpi.world());
        }
    }

    private static void phases(Mpi mpi, Comm world) {
        double[] input = {world.rank() + 0.5};

        mpi.pcontrol(0); // pause; also MPI_Pcontrol and shmem.pcontrol
        world.broadcast(Buf.of(input), 0);
        mpi.pcontrol(1); // resume
        try (Region _ = Region.begin("solve")) { // io.github.panampi.tool.Region
            world.allReduceInPlace(Buf.of(input), Op.SUM);
        }
        expect(1.0, input[0]);
    }

    private static void variables(Mpi mpi, Comm world) {
        List<Long> bySource;
        try (MpiVariables variables = MpiVariables.open(mpi)) {
            var queue = variables.performance("pml_ob1_posted_recvq_length", Long.class);
            bySource = queue.start(world).read();
        }
        expect(List.of(0L, 0L), bySource);
    }
}
