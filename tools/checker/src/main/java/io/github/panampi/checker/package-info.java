/** The checker in each rank. It logs the rank's calls, and sends the log to rank 0 by a link of its own, since a rank that hangs cannot use MPI. */
@NullMarked
package io.github.panampi.checker;

import org.jspecify.annotations.NullMarked;
