/** Requests of every kind, and the waiting for them. */
@NullMarked
package io.github.panampi.mpi.internal.request;

import org.jspecify.annotations.NullMarked;
