package io.github.panampi.lifecycle;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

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

    /** A tool asks about the same few classes at each call, mostly before the JIT has compiled this. */
    private static final Map<String, Boolean> KNOWN = new ConcurrentHashMap<>();

    private ProgramFrames() {}

    /** Tells whether a class is the program's. */
    public static boolean isProgram(String className) {
        Boolean known = KNOWN.get(className);
        if (known == null) {
            known = hasNoPrefix(className);
            KNOWN.put(className, known);
        }
        return known;
    }

    private static boolean hasNoPrefix(String className) {
        for (String prefix : NOT_THE_PROGRAM) {
            if (className.startsWith(prefix)) {
                return false;
            }
        }
        return true;
    }
}
