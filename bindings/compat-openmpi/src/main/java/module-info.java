import org.jspecify.annotations.NullMarked;

/** The API of Open MPI's Java binding, on whichever MPI library is installed. */
@NullMarked
module io.github.panampi.compat.openmpi {
    requires transitive io.github.panampi.mpi;
    requires static org.jspecify;

    exports mpi;
}
