/**
 * The one place that knows how MPI's ABIs differ. The typed API is written once, on these calls and constants. All but
 * {@link io.github.panampi.raw.neutral.Abi} may be used only after a library is loaded.
 */
@NullMarked
package io.github.panampi.raw.neutral;

import org.jspecify.annotations.NullMarked;
