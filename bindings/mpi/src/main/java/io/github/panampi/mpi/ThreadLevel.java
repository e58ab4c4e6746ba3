package io.github.panampi.mpi;

/**
 * Which threads may call MPI. A call that the granted level forbids throws {@link IllegalStateException}.
 * There is no {@code MPI_THREAD_SINGLE}, since a JVM always has threads.
 */
public enum ThreadLevel {
    /** Only the thread that opened the runtime. The default, and the fastest. */
    FUNNELED,
    /** Any platform thread, one at a time. */
    SERIALIZED,
    /** Any threads at once, virtual ones too. Nonblocking transfers move while the program computes. */
    MULTIPLE
}
