/** Reads peers, tags, communicators and bytes out of MPI's arguments, for tools. Without a tool none of it loads. */
@NullMarked
package io.github.panampi.mpi.internal.decoding;

import org.jspecify.annotations.NullMarked;
