/* A job of its own that prints the nanoseconds of one message, as the median of some rounds. PingPong.java is its twin. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 41, REPEATS = 50 };

static int ascending(const void *left, const void *right) {
    return (*(double *) left > *(double *) right) - (*(double *) left < *(double *) right);
}

int main(int count, char **arguments) {
    int rank, length = atoi(arguments[1]) / 8;
    double nanos[ROUNDS], *out = malloc(8L * length), *in = malloc(8L * length);
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < length; i++)
            out[i] = round + rank;
        MPI_Barrier(MPI_COMM_WORLD);
        double start = MPI_Wtime();
        for (int i = 0; i < REPEATS; i++) {
            if (rank == 0)
                MPI_Send(out, length, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
            MPI_Recv(in, length, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            if (rank == 1)
                MPI_Send(out, length, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
        }
        nanos[round] = (MPI_Wtime() - start) * 1e9 / (2 * REPEATS);
        if (in[length - 1] != round + 1 - rank)
            MPI_Abort(MPI_COMM_WORLD, 1);
    }
    qsort(nanos, ROUNDS, sizeof *nanos, ascending);
    if (rank == 0)
        printf("nanos %f\n", nanos[ROUNDS / 2]);
    return MPI_Finalize();
}
