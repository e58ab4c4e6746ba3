/** Puts and gets. */
@NullMarked
package io.github.panampi.shmem.internal.rma;

import org.jspecify.annotations.NullMarked;
