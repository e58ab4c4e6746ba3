/** Collective operations that move data. */
@NullMarked
package io.github.panampi.shmem.internal.collective;

import org.jspecify.annotations.NullMarked;
