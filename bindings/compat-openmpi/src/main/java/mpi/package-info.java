/**
 * The API of Open MPI's Java binding. Programs and classes that were written for that binding run on this one, with any
 * MPI library.
 *
 * <p>A buffer is an array of primitives or an NIO buffer, whose position and limit do not count: use {@link
 * mpi.MPI#slice(int[], int)} and its overloads to start further in. Its elements must be the datatype's, but a {@link
 * java.nio.ByteBuffer} holds any. A buffer that does not fit its count or datatype is an {@link mpi.MPIException}. What
 * any other error does is up to an {@link mpi.Errhandler}.
 */
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
