/* A library that makes an MPI call of its own, as FFTW or HDF5 do. */
#include <mpi.h>

int meet(void) {
    return MPI_Barrier(MPI_COMM_WORLD);
}
