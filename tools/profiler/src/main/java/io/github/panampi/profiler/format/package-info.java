/** A stored profile. The components of these records are the keys of its JSON, so renaming one is a new version. */
@NullMarked
package io.github.panampi.profiler.format;

import org.jspecify.annotations.NullMarked;
