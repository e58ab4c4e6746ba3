/** The {@code panampi} command. */
@NullMarked
package io.github.panampi.cli;

import org.jspecify.annotations.NullMarked;
