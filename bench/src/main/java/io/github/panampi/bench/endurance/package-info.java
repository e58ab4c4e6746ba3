/** What {@code scripts/endurance} runs: many launches in a row, and long runs whose memory must stay flat. */
@NullMarked
package io.github.panampi.bench.endurance;

import org.jspecify.annotations.NullMarked;
