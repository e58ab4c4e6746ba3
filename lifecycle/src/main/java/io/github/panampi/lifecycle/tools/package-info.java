/** Finds the Java tools, and splices them into the functions of a library. */
@NullMarked
package io.github.panampi.lifecycle.tools;

import org.jspecify.annotations.NullMarked;
