/* MPICH 4.0 never gives up its core while it waits. With more ranks than cores, each message then takes a time slice.
   Loaded as a JVM agent, this comes between MPICH and UCX, and sleeps now and then, as MPICH 5 can be told to.
   LD_PRELOAD would not do: panampi takes that as the sign of a tool. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <time.h>

enum { POLLS_PER_SLEEP = 100, THREAD_MULTIPLE = 3 };

/* With several threads MPICH polls under a lock, and a sleep there would starve the others. -1 means "ask again". */
static int may_sleep(void) {
    void *mpich4 = dlopen("libmpich.so.12", RTLD_LAZY | RTLD_NOLOAD);
    if (mpich4 == NULL) return 0;
    int (*initialized)(int *) = dlsym(mpich4, "PMPI_Initialized");
    int (*query_thread)(int *) = dlsym(mpich4, "PMPI_Query_thread");
    dlclose(mpich4);
    int answer;
    initialized(&answer);
    if (!answer) return -1;
    query_thread(&answer);
    return answer != THREAD_MULTIPLE;
}

unsigned ucp_worker_progress(void *worker) {
    static unsigned (*progress)(void *);
    static __thread unsigned polls;
    static __thread int sleeps = -1;
    if (progress == NULL) progress = dlsym(dlopen("libucp.so.0", RTLD_LAZY | RTLD_NOLOAD), "ucp_worker_progress");
    if (sleeps != 0 && ++polls % POLLS_PER_SLEEP == 0) {
        if (sleeps < 0) sleeps = may_sleep();
        if (sleeps != 0) nanosleep(&(struct timespec){.tv_nsec = 1}, NULL);
    }
    return progress(worker);
}

/* The JVM keeps an agent's symbols to itself. They are made global only under MPICH's launcher. */
int Agent_OnLoad(void *vm, char *options, void *reserved) {
    Dl_info self;
    if (getenv("PMI_RANK") != NULL && dladdr((void *) may_sleep, &self)) {
        dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
    }
    return 0;
}
