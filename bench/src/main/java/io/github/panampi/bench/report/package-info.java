/** Results as a table, as JSON and as a plot. */
@NullMarked
package io.github.panampi.bench.report;

import org.jspecify.annotations.NullMarked;
