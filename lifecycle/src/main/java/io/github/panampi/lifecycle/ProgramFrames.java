package io.github.panampi.lifecycle;

/** Tells the frames of a stack that are the program's from those of panampi and the JDK. */
public final class ProgramFrames {
    private static final String[] NOT_THE_PROGRAM = {
        "java.",
        "jdk.",
        "mpi.",
        "io.github.panampi.compat.",
        "io.github.panampi.lifecycle.",
        "io.github.panampi.memory.",
        "io.github.panampi.mpi.",
        "io.github.panampi.raw.",
        "io.github.panampi.shmem."
    };

    private ProgramFrames() {}

    /** Tells whether a class is the program's. */
    public static boolean isProgram(String className) {
        for (String prefix : NOT_THE_PROGRAM) {
            if (className.startsWith(prefix)) {
                return false;
            }
        }
        return true;
    }
}
