/** The topmost superclass of {@link mpi.MPIException} in MPJ Express, which programs may catch. */
@NullMarked
package xdev;

import org.jspecify.annotations.NullMarked;
