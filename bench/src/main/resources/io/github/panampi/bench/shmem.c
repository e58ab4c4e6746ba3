/* The C side of each OpenSHMEM benchmark, with the arguments of those in mpi.c: a symmetric long, a local long for the
 * result, the target PE, and a number of repeats. */
#include <shmem.h>

void put_long(long *cell, long *result, int pe, int repeats) {
    for (int i = 1; i <= repeats; i++) {
        shmem_long_p(cell, i, pe);
    }
}

void fetch_add_long(long *cell, long *result, int pe, int repeats) {
    long sum = 0;
    for (int i = 0; i < repeats; i++) {
        sum += shmem_long_atomic_fetch_add(cell, 1, pe);
    }
    *result = sum;
}

void get_long(long *cell, long *result, int pe, int repeats) {
    long sum = 0;
    for (int i = 0; i < repeats; i++) {
        sum += shmem_long_g(cell, pe);
    }
    *result = sum;
}
