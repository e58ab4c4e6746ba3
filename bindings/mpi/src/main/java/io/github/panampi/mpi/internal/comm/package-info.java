/** Communicators and groups, and the ways to make them. */
@NullMarked
package io.github.panampi.mpi.internal.comm;

import org.jspecify.annotations.NullMarked;
