package io.github.panampi.samples.guide;

import io.github.panampi.mpi.Mpi;
import java.util.Arrays;
import java.util.Objects;

/** Runs the manual's examples for MPI, except those that need something which the library lacks. */
public final class Guide {
    private Guide() {}

    /** Runs on two ranks. */
    public static void main(String[] args) {
        Mpi.run(mpi -> {
            if (mpi.world().size() != 2) {
                throw new IllegalArgumentException("The examples are written for two ranks: run them with -n 2");
            }
            TypedApiGuide.run(mpi);
            PointToPointGuide.run(mpi);
            WaitingGuide.run(mpi.world());
            CollectivesGuide.run(mpi);
            DatatypesGuide.run(mpi.world());
            ObjectsGuide.run(mpi.world());
            TaskPoolGuide.run(mpi.world());
            CommunicatorsGuide.run(mpi.world());
            OneSidedGuide.run(mpi.world());
            FilesGuide.run(mpi.world());
            ArraysGuide.run(mpi.world());
            ProfilingGuide.run(mpi);
            ProcessesGuide.run(mpi);
            switch (mpi.library().abi()) {
                case OPEN_MPI -> RawOpenMpiGuide.run(mpi);
                case MPICH -> RawMpichGuide.run(mpi);
                case STANDARD -> {} // It reads as Open MPI's does.
            }
            mpi.world().barrier();
            if (mpi.world().rank() == 0) {
                IO.println("The examples gave the right results on "
                        + mpi.library().name());
            }
        });
    }

    static void expect(Object expected, Object actual) {
        if (!Objects.deepEquals(expected, actual)) {
            throw new AssertionError(
                    "Expected and actual differ: " + Arrays.deepToString(new Object[] {expected, actual}));
        }
    }
}
