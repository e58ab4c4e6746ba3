/** The spawning of processes. */
@NullMarked
package io.github.panampi.mpi.internal.process;

import org.jspecify.annotations.NullMarked;
