/** Messages between two ranks. */
@NullMarked
package io.github.panampi.mpi.internal.p2p;

import org.jspecify.annotations.NullMarked;
