/** Programs to learn from. Each checks its own result, and fails the job if that is wrong. */
@NullMarked
package io.github.panampi.samples;

import org.jspecify.annotations.NullMarked;
