/** The library's control and performance variables. */
@NullMarked
package io.github.panampi.mpi.internal.mpit;

import org.jspecify.annotations.NullMarked;
