/** The meaning of each routine's arguments, for tools. */
@NullMarked
package io.github.panampi.shmem.internal.decoding;

import org.jspecify.annotations.NullMarked;
