/** Finding, starting and ending the library. */
@NullMarked
package io.github.panampi.shmem.internal.startup;

import org.jspecify.annotations.NullMarked;
