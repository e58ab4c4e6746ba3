import org.jspecify.annotations.NullMarked;

/** The mpiJava 1.2 API of MPJ Express, on whichever MPI library is installed. */
@NullMarked
module io.github.panampi.compat.mpj {
    requires transitive io.github.panampi.mpi;
    requires static org.jspecify;

    exports mpi;
    exports mpjbuf;
    exports mpjdev;
    exports mpjdev.natmpjdev;
    exports xdev;
}
