/** What every call of the library needs: the way in, errors, strings, hints and statuses. */
@NullMarked
package io.github.panampi.mpi.internal.core;

import org.jspecify.annotations.NullMarked;
