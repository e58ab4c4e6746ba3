package io.github.panampi.tests.comms;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.tests.data.ArrayCases;
import org.junit.jupiter.api.Nested;

/** Four ranks are the fewest that make a square grid, or two groups of two. */
@OnRanks(4)
class CommsOnFourRanksTest extends CommsChapters {
    @Nested
    class Arrays extends ArrayCases {}
}
