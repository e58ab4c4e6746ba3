/* A PMPI tool that prints how often it saw each function, among them those that a binding uses for itself. */
#include <mpi.h>
#include <stdio.h>

#define FUNCTIONS(X)                                                                                   \
    X(Init_thread, (int *a, char ***b, int c, int *d), (a, b, c, d))                                   \
    X(Send, (const void *a, int b, MPI_Datatype c, int d, int e, MPI_Comm f), (a, b, c, d, e, f))      \
    X(Recv, (void *a, int b, MPI_Datatype c, int d, int e, MPI_Comm f, MPI_Status *g), (a, b, c, d, e, f, g)) \
    X(Barrier, (MPI_Comm a), (a))                                                                      \
    X(Bcast, (void *a, int b, MPI_Datatype c, int d, MPI_Comm e), (a, b, c, d, e))                     \
    X(Allreduce, (const void *a, void *b, int c, MPI_Datatype d, MPI_Op e, MPI_Comm f), (a, b, c, d, e, f)) \
    X(Ibarrier, (MPI_Comm a, MPI_Request *b), (a, b))                                                  \
    X(Comm_rank, (MPI_Comm a, int *b), (a, b))                                                         \
    X(Comm_size, (MPI_Comm a, int *b), (a, b))                                                         \
    X(Comm_dup, (MPI_Comm a, MPI_Comm *b), (a, b))                                                     \
    X(Comm_free, (MPI_Comm *a), (a))                                                                   \
    X(Comm_group, (MPI_Comm a, MPI_Group *b), (a, b))                                                  \
    X(Comm_set_errhandler, (MPI_Comm a, MPI_Errhandler b), (a, b))                                     \
    X(Type_size_x, (MPI_Datatype a, MPI_Count *b), (a, b))

#define WRAP(name, parameters, arguments) \
    static int name##_calls;              \
    int MPI_##name parameters {           \
        name##_calls++;                   \
        return PMPI_##name arguments;     \
    }
FUNCTIONS(WRAP)

int MPI_Finalize(void) {
    char line[512];
    int rank;
    PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int length = sprintf(line, "native %d:", rank);
#define PRINT(name, parameters, arguments) \
    if (name##_calls) length += sprintf(line + length, " " #name "=%d", name##_calls);
    FUNCTIONS(PRINT)
    printf("%s Finalize\n", line);
    fflush(stdout);
    return PMPI_Finalize();
}
