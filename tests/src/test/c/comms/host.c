/* A C library that owns MPI. Each function takes and returns a long, which holds a handle in every ABI. */
#include <mpi.h>

long start(long unused) {
    int granted;
    MPI_Init_thread(0, 0, MPI_THREAD_FUNNELED, &granted);
    return (long) MPI_COMM_WORLD;
}

long self(long unused) {
    return (long) MPI_COMM_SELF;
}

/* Returns a new communicator with the ranks in the opposite order. */
long reversed(long comm) {
    int rank;
    MPI_Comm result;
    MPI_Comm_rank((MPI_Comm) comm, &rank);
    MPI_Comm_split((MPI_Comm) comm, 0, -rank, &result);
    return (long) result;
}

long count(long comm) {
    int ranks = 1;
    MPI_Allreduce(MPI_IN_PLACE, &ranks, 1, MPI_INT, MPI_SUM, (MPI_Comm) comm);
    return ranks;
}

long errors_are_fatal(long comm) {
    MPI_Errhandler handler;
    MPI_Comm_get_errhandler((MPI_Comm) comm, &handler);
    long fatal = handler == MPI_ERRORS_ARE_FATAL;
    MPI_Errhandler_free(&handler);
    return fatal;
}

long release(long comm) {
    MPI_Comm handle = (MPI_Comm) comm;
    return MPI_Comm_free(&handle);
}

/* Returns the rank that this process had. */
long finish(long unused) {
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return MPI_Finalize() == MPI_SUCCESS ? rank : -1;
}
