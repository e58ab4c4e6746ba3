/** Which library is loaded, and which faults it has. */
@NullMarked
package io.github.panampi.mpi.internal.faults;

import org.jspecify.annotations.NullMarked;
