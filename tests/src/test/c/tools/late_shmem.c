/* A pshmem tool that, like Score-P, does its own communication inside shmem_finalize and finalizes last. */
#include <pshmem.h>
#include <shmem.h>
#include <stdio.h>

static long inits, barriers, additions;

int shmem_init_thread(int requested, int *provided) {
    inits++;
    return pshmem_init_thread(requested, provided);
}

void shmem_barrier_all(void) {
    barriers++;
    pshmem_barrier_all();
}

long shmem_long_atomic_fetch_add(long *target, long value, int pe) {
    additions++;
    return pshmem_long_atomic_fetch_add(target, value, pe);
}

long shmem_ctx_long_atomic_fetch_add(shmem_ctx_t context, long *target, long value, int pe) {
    additions++;
    return pshmem_ctx_long_atomic_fetch_add(context, target, value, pe);
}

void shmem_finalize(void) {
    int me = pshmem_my_pe();
    long *totals = pshmem_calloc(3, sizeof(long));
    pshmem_barrier_all();
    pshmem_long_atomic_add(totals, inits, 0);
    pshmem_long_atomic_add(totals + 1, barriers, 0);
    pshmem_long_atomic_add(totals + 2, additions, 0);
    pshmem_barrier_all();
    if (me == 0) printf("all PEs: %ld inits, %ld barriers, %ld additions\n", totals[0], totals[1], totals[2]);
    pshmem_free(totals);
    pshmem_finalize();
    printf("PE %d finalized\n", me);
    fflush(stdout);
}
