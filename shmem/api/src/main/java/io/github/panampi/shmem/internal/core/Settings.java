package io.github.panampi.shmem.internal.core;

import io.github.panampi.lifecycle.Threading;
import io.github.panampi.shmem.ShmemOptions;

/**
 * The program's {@link ShmemOptions}, as the system properties have changed them.
 *
 * @param heapSize in bytes; zero leaves it to the library
 */
public record Settings(long heapSize, Threading threading, boolean sameHost) {
    public static final String HEAP_SIZE = "panampi.shmem.heapSize";
}
