/** Atomic operations on one element. */
@NullMarked
package io.github.panampi.shmem.internal.atomic;

import org.jspecify.annotations.NullMarked;
