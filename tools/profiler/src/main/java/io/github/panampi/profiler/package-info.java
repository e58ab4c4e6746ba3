/** Counts and times the calls of each rank, through the public tool interface alone. */
@NullMarked
package io.github.panampi.profiler;

import org.jspecify.annotations.NullMarked;
