package io.github.panampi.tests.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Op;
import org.junit.jupiter.api.Test;

/** The manual's example. {@link ExtensionTest} runs it on one library, and the pom keeps it from running on all. */
@OnRanks({1, 2, 3})
class SumTest {
    @Test
    void everyRankIsCounted(Comm world) {
        assertEquals(world.size(), world.allReduce(1L, Op.SUM));
    }
}
