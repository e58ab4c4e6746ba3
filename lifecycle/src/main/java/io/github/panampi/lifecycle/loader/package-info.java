/** Finds a shared library and loads it without harming the JVM. Internal. */
@NullMarked
package io.github.panampi.lifecycle.loader;

import org.jspecify.annotations.NullMarked;
