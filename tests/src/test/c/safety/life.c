/* A library with the habits of an MPI: it takes SIGSEGV and leaves a thread destructor behind. It logs its events. */
#define _GNU_SOURCE
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static pthread_key_t key;

static void record(const char *event) { dprintf(STDOUT_FILENO, "%s\n", event); }

static void on_thread_exit(void *value) { record("thread destructor"); }

static void on_fault(int signal) {
    record("the library got SIGSEGV");
    _exit(99);
}

__attribute__((constructor)) static void on_load(void) {
    const char *wanted = getenv("UCX_ERROR_SIGNALS");
    record(wanted != NULL && *wanted == 0 ? "load, asked to take no signals" : "load");
    if (getenv("LIFE_TAKES_SIGNALS") != NULL) signal(SIGSEGV, on_fault);
}

__attribute__((destructor)) static void on_unload(void) { record("unload"); }

/* Returns the id of the thread whose end will run the destructor. */
long life_init(void) {
    record("init");
    if (getenv("LIFE_TAKES_SIGNALS") != NULL) signal(SIGSEGV, on_fault);
    pthread_key_create(&key, on_thread_exit);
    pthread_setspecific(key, &key);
    return gettid();
}

void life_call(void) { record("call"); }

void life_finalize(void) { record("finalize"); }
