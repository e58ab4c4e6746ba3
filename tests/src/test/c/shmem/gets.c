/* A preloaded tool that reports each shmem_long_g. It links to no library, since the launcher loads it too. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

long shmem_long_g(const long *address, int pe) {
    long (*get)(const long *, int) = dlsym(RTLD_DEFAULT, "pshmem_long_g");
    printf("saw a get from PE %d\n", pe);
    fflush(stdout);
    return get(address, pe);
}
