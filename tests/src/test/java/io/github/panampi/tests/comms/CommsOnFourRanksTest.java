package io.github.panampi.tests.comms;

import io.github.panampi.junit.OnRanks;

/** Four ranks are the fewest that make a square grid, or two groups of two. */
@OnRanks(4)
class CommsOnFourRanksTest extends CommsChapters {}
