/*
 * Stands in for a GPU and a GPU-aware library, when it is preloaded. Device memory faults when it is touched, and only
 * the functions below, which turn a device address into that of a second mapping, can work on it.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <sys/mman.h>

#define BYTES (64L << 20)
/* Only the upper half of a word changes, so an int that looks like a device address comes to no harm. */
#define TO_HOST (1L << 32)

static long device;

long device_base(void) {
    if (device == 0) {
        device = (long) mmap(0, TO_HOST + BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        mprotect((void *) (device + TO_HOST), BYTES, PROT_READ | PROT_WRITE);
    }
    return device;
}

int MPIX_Query_cuda_support(void) { return 1; }

static long h(long word) { return device != 0 && word >= device && word <= device + BYTES ? word + TO_HOST : word; }

/* Every argument of these functions is passed as a word, and those past a function's own are ignored. */
#define WORDS long a, long b, long c, long d, long e, long f, long g, long i, long j, long k, long l, long m, long n
#define AWARE(name) \
    int name(WORDS) { \
        int (*real)(WORDS) = dlsym(RTLD_NEXT, #name); \
        return real(h(a), h(b), h(c), h(d), h(e), h(f), g, i, j, k, l, m, n); \
    }

AWARE(MPI_Send) AWARE(MPI_Ssend) AWARE(MPI_Recv) AWARE(MPI_Isend) AWARE(MPI_Irecv) AWARE(MPI_Sendrecv)
AWARE(MPI_Sendrecv_replace) AWARE(MPI_Send_init) AWARE(MPI_Recv_init) AWARE(MPI_Mrecv) AWARE(PMPI_Isend)
AWARE(MPI_Bcast) AWARE(MPI_Ibcast) AWARE(MPI_Gather) AWARE(MPI_Scatter) AWARE(MPI_Allgather) AWARE(MPI_Allgatherv)
AWARE(MPI_Alltoall) AWARE(MPI_Alltoallv) AWARE(MPI_Reduce) AWARE(MPI_Allreduce) AWARE(MPI_Iallreduce) AWARE(MPI_Scan)
AWARE(MPI_Exscan) AWARE(MPI_Reduce_scatter_block) AWARE(MPI_Reduce_local)
AWARE(MPI_Win_create) AWARE(MPI_Put) AWARE(MPI_Get) AWARE(MPI_Rget) AWARE(MPI_Accumulate)
