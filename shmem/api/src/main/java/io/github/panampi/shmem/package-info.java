/** The typed OpenSHMEM API. Start at {@link io.github.panampi.shmem.Shmem}. */
@NullMarked
package io.github.panampi.shmem;

import org.jspecify.annotations.NullMarked;
