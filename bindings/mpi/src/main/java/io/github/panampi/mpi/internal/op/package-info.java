/** Reduction operations, and the form of their operands. */
@NullMarked
package io.github.panampi.mpi.internal.op;

import org.jspecify.annotations.NullMarked;
