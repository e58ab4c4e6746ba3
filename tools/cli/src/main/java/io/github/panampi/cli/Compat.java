package io.github.panampi.cli;

import java.util.Locale;

/** An older {@code mpi.*} API. Each has a jar of its own, and no two can share a class path. */
enum Compat {
    /** Open MPI's Java binding. */
    OPENMPI;

    /** What {@code --compat} says of itself. */
    static final String HELP = "For a program that imports mpi.*, the binding it was written for: openmpi.";

    /** Returns the jar. It goes first on a class path, where no other {@code mpi.jar} can shadow it. */
    String jar() {
        return Jars.named("panampi-compat-" + name().toLowerCase(Locale.ROOT));
    }
}
