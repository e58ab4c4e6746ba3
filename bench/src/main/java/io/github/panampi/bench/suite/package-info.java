/** The project's benchmarks, each against the same loop in C. */
@NullMarked
package io.github.panampi.bench.suite;

import org.jspecify.annotations.NullMarked;
