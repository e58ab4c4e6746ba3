/** An array that is spread over the ranks, with ghost layers: {@link io.github.panampi.mpi.array.DistributedArray}. */
@NullMarked
package io.github.panampi.mpi.array;

import org.jspecify.annotations.NullMarked;
