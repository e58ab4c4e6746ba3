/**
 * OpenSHMEM's routines with addresses as longs, for the typed API. The calls may be used once a library is loaded, and
 * the constants that name a context or a team once it is initialized.
 */
@NullMarked
package io.github.panampi.shmem.raw.neutral;

import org.jspecify.annotations.NullMarked;
