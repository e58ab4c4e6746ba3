/** The encoding of objects, and the collectives on them. */
@NullMarked
package io.github.panampi.mpi.internal.codec;

import org.jspecify.annotations.NullMarked;
