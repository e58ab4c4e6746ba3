/** The command behind {@code scripts/bench}. */
@NullMarked
package io.github.panampi.bench;

import org.jspecify.annotations.NullMarked;
