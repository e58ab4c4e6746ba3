/* A tool that says on which thread, and at which thread level, MPI or OpenSHMEM is finalized. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

static pid_t opener;

static void report(void) {
    int level;
    PMPI_Query_thread(&level);
    const char *other = level >= MPI_THREAD_SERIALIZED ? "a permitted" : "a forbidden";
    dprintf(STDOUT_FILENO, "finalize on %s thread\n", gettid() == opener ? "the opening" : other);
}

int MPI_Init_thread(int *argc, char ***argv, int required, int *provided) {
    opener = gettid();
    return PMPI_Init_thread(argc, argv, required, provided);
}

int shmem_init_thread(int required, int *provided) {
    opener = gettid();
    return ((int (*)(int, int *)) dlsym(RTLD_DEFAULT, "pshmem_init_thread"))(required, provided);
}

int MPI_Finalize(void) {
    report();
    return PMPI_Finalize();
}

void shmem_finalize(void) {
    report();
    ((void (*)(void)) dlsym(RTLD_DEFAULT, "pshmem_finalize"))();
}
