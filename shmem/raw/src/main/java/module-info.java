/** OpenSHMEM's C interface as jextract binds it. */
module io.github.panampi.shmem.raw {
    requires io.github.panampi.lifecycle;
    requires static org.jspecify;

    exports io.github.panampi.shmem.raw;
    exports io.github.panampi.shmem.raw.neutral to
            io.github.panampi.shmem;
}
