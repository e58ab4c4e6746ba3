/** Datatypes, and the native ones under which packed data goes. */
@NullMarked
package io.github.panampi.mpi.internal.datatype;

import org.jspecify.annotations.NullMarked;
