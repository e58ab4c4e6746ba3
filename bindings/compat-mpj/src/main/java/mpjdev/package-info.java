/** What programs name of MPJ Express's device layer, such as a superclass of {@link mpi.MPIException}. */
@NullMarked
package mpjdev;

import org.jspecify.annotations.NullMarked;
