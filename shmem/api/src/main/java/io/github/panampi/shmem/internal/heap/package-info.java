/** The symmetric heap, and the arrays, contexts and teams that share it. */
@NullMarked
package io.github.panampi.shmem.internal.heap;

import org.jspecify.annotations.NullMarked;
