/** Collective operations, each written once for its three forms. */
@NullMarked
package io.github.panampi.mpi.internal.collective;

import org.jspecify.annotations.NullMarked;
