/** The lifetime of a native runtime: who may call it, what it owns, and how it ends. Internal. */
@NullMarked
package io.github.panampi.lifecycle;

import org.jspecify.annotations.NullMarked;
