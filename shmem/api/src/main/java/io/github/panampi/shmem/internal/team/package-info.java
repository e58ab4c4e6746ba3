/** How the PEs of a team meet, and the collectives that the library has for them. */
@NullMarked
package io.github.panampi.shmem.internal.team;

import org.jspecify.annotations.NullMarked;
