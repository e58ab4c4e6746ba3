package io.github.panampi.tests;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.tests.collectives.CollectiveChapters;
import io.github.panampi.tests.comms.CommsChapters;
import io.github.panampi.tests.data.DataChapters;
import io.github.panampi.tests.p2p.PointToPointChapters;
import org.junit.jupiter.api.Nested;

/** The typed MPI API at the default thread level, in one job for each library and number of ranks. */
@OnRanks({1, 2, 3})
class ChaptersTest {
    @Nested
    class PointToPoint extends PointToPointChapters {}

    @Nested
    class Comms extends CommsChapters {}

    @Nested
    class Data extends DataChapters {}

    @Nested
    class Collectives extends CollectiveChapters {}
}
