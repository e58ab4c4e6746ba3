/** The buffer that {@link mpi.Comm#Pack} fills, and that travels as {@link mpi.MPI#PACKED}. */
@NullMarked
package mpjbuf;

import org.jspecify.annotations.NullMarked;
