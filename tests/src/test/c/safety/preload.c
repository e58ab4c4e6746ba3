/* The smallest PMPI tool. */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

int MPI_Barrier(MPI_Comm comm) {
    dprintf(STDOUT_FILENO, "the tool saw a barrier\n");
    return PMPI_Barrier(comm);
}
