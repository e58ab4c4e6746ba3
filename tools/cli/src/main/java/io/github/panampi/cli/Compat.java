package io.github.panampi.cli;

import io.github.panampi.launch.JavaJob;
import java.util.List;
import java.util.Locale;

/** An older {@code mpi.*} API. Each has a jar of its own, and no two can share a class path. */
enum Compat {
    /** Open MPI's Java binding. */
    OPENMPI,
    /** The mpiJava 1.2 API of MPJ Express. */
    MPJ;

    /** What {@code --compat} says of itself. */
    static final String HELP = "For a program that imports mpi.*, the binding it was written for: openmpi or mpj.";

    /** Returns the jar. It goes first on a class path, where no other {@code mpi.jar} can shadow it. */
    String jar() {
        return Jars.named("panampi-compat-" + name().toLowerCase(Locale.ROOT));
    }

    /** MPJ Express's launcher passes a rank, the number of ranks and a device first, and programs count on their places. */
    void addLauncherArguments(JavaJob job, int ranks) {
        if (this == MPJ) {
            job.rankFirst(List.of(Integer.toString(ranks), "native"));
        }
    }
}
