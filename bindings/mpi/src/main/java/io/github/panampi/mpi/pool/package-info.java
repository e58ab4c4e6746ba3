/** An {@link java.util.concurrent.ExecutorService} whose workers are the other ranks: {@link io.github.panampi.mpi.pool.TaskPool}. */
@NullMarked
package io.github.panampi.mpi.pool;

import org.jspecify.annotations.NullMarked;
