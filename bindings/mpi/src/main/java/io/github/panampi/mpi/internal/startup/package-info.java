/** Finds the library, starts it and ends it. */
@NullMarked
package io.github.panampi.mpi.internal.startup;

import org.jspecify.annotations.NullMarked;
