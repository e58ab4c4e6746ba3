/* Listens to the event on which UCX drops memory from its cache of registrations. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stddef.h>

enum { VM_UNMAPPED = 1 << 17 };

struct range {
    char *start;
    size_t bytes;
};

static volatile long unmapped;

static void count(int event, struct range *range, void *unused) {
    __sync_fetch_and_add(&unmapped, (long) range->bytes);
}

/* Returns 0 if it listens. */
long listen_to_ucx(void) {
    int (*add)(int, int, void *, void *) = dlsym(RTLD_DEFAULT, "ucm_set_event_handler");
    return add ? add(VM_UNMAPPED, 1000, count, NULL) : -1;
}

long unmapped_bytes(void) {
    return unmapped;
}
