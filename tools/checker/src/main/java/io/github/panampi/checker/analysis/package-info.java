/** The part that runs on rank 0. It matches the ranks' logs, and replays them as if no send were buffered. */
@NullMarked
package io.github.panampi.checker.analysis;

import org.jspecify.annotations.NullMarked;
