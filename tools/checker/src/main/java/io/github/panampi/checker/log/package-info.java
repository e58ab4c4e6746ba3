/** What a rank tells rank 0, and how that is written down. */
@NullMarked
package io.github.panampi.checker.log;

import org.jspecify.annotations.NullMarked;
