/** Reads a stored profile, and shows it as text and as a page. */
@NullMarked
package io.github.panampi.cli.report;

import org.jspecify.annotations.NullMarked;
