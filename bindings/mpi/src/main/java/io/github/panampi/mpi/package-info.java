/**
 * The typed MPI API. Start at {@link io.github.panampi.mpi.Mpi}, and read {@link io.github.panampi.mpi.Comm} as the
 * table of contents.
 *
 * <p>Arguments are checked before native code sees them. A bad rank, tag, size or type is an
 * {@link IllegalArgumentException}; use of something closed, or from the wrong thread, an {@link IllegalStateException};
 * a function that the library lacks, an {@link UnsupportedOperationException}; and an error that the library reports, an
 * {@link io.github.panampi.mpi.MpiException}.
 */
@NullMarked
package io.github.panampi.mpi;

import org.jspecify.annotations.NullMarked;
