import org.jspecify.annotations.NullMarked;

/** MPI for Java: one typed API over whichever MPI library is installed. */
@NullMarked
module io.github.panampi.mpi {
    requires transitive io.github.panampi.lifecycle;
    requires io.github.panampi.raw;
    requires static org.jspecify;

    exports io.github.panampi.mpi;
    exports io.github.panampi.mpi.array;
    exports io.github.panampi.mpi.pool;
    exports io.github.panampi.mpi.text;
    exports io.github.panampi.mpi.internal.comm to
            io.github.panampi.junit;
}
