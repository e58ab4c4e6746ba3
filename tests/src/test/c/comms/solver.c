/* A library that stands on MPI, as FFTW does. */
#include <mpi.h>
#include <stdlib.h>

/* Returns the sum of the ranks, times the number in the hint "scale". */
int solve(MPI_Comm comm, MPI_Info info) {
    char scale[MPI_MAX_INFO_VAL + 1] = "1";
    int found, rank, sum;
    MPI_Info_get(info, "scale", MPI_MAX_INFO_VAL, scale, &found);
    MPI_Comm_rank(comm, &rank);
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, comm);
    return sum * atoi(scale);
}

MPI_Comm world(void) { return MPI_COMM_WORLD; }
