package io.github.panampi.lifecycle.loader;

/**
 * Keeps Open MPI from rewriting {@code munmap}, {@code madvise} and their kin in the running process. It does so during
 * its init, and a thread that is inside one of those system calls then returns into the middle of an instruction. A JVM
 * always has other threads, and each calls {@code madvise} as it ends, with signals blocked: the rank dies without a word.
 */
final class LibcPatching {
    private LibcPatching() {}

    /** UCX then uses hooks of its own, and Open MPI's other transports register memory for each transfer. */
    static void prevent() {
        NativeEnvironment.setDefault("OMPI_MCA_memory", "^patcher");
    }
}
