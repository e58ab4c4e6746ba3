/** What every call needs: the way in, the types of elements, and the settings. */
@NullMarked
package io.github.panampi.shmem.internal.core;

import org.jspecify.annotations.NullMarked;
