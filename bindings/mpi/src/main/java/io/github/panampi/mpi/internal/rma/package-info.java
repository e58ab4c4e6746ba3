/** Windows, their epochs and their operations. */
@NullMarked
package io.github.panampi.mpi.internal.rma;

import org.jspecify.annotations.NullMarked;
