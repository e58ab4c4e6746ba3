/** A benchmark to copy when you write your own. */
@NullMarked
package io.github.panampi.bench.sample;

import org.jspecify.annotations.NullMarked;
