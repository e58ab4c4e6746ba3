/** Each rank's share of the lines of a text file: {@link io.github.panampi.mpi.text.TextFile}. */
@NullMarked
package io.github.panampi.mpi.text;

import org.jspecify.annotations.NullMarked;
