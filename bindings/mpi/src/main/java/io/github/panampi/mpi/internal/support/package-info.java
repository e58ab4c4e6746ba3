/** What the conveniences share. Like them, it uses only the public API. */
@NullMarked
package io.github.panampi.mpi.internal.support;

import org.jspecify.annotations.NullMarked;
