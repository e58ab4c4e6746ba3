/** Files. */
@NullMarked
package io.github.panampi.mpi.internal.io;

import org.jspecify.annotations.NullMarked;
