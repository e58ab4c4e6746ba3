/** Runs JMH benchmarks on all ranks of a job, in step. Use it for your own benchmarks too. */
@NullMarked
package io.github.panampi.bench.harness;

import org.jspecify.annotations.NullMarked;
