/**
 * The mpiJava 1.2 API as MPJ Express 0.44 has it, for programs that were written against that.
 *
 * <p>Data is named by an array, an offset, a count and a {@link mpi.Datatype}. The offset is an index into the array, and
 * the count is in items of the datatype. Every error is an unchecked {@link mpi.MPIException}.
 */
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
