/** The interface for profilers, tracers and checkers written in Java. Start at {@link io.github.panampi.tool.Tool}. */
@NullMarked
package io.github.panampi.tool;

import org.jspecify.annotations.NullMarked;
