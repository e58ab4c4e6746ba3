/** Memory as MPI and OpenSHMEM calls take it: typed buffers, and scopes that keep memory safe while it is in flight. */
@NullMarked
package io.github.panampi.memory;

import org.jspecify.annotations.NullMarked;
