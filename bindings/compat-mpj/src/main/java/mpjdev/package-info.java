/** A superclass of {@link mpi.MPIException}, which programs may catch. */
@NullMarked
package mpjdev;

import org.jspecify.annotations.NullMarked;
