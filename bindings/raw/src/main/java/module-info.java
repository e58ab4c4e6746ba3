/** MPI's C interface as jextract binds it, with a package for each ABI. */
module io.github.panampi.raw {
    requires io.github.panampi.lifecycle;
    requires static org.jspecify;

    exports io.github.panampi.raw.mpich;
    exports io.github.panampi.raw.openmpi;
    exports io.github.panampi.raw.standard;
    exports io.github.panampi.raw.neutral to
            io.github.panampi.mpi;
}
