package io.github.panampi.samples;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.mpi.Comm;
import org.junit.jupiter.api.Test;

@OnRanks({1, 2})
class HaloTest {
    @Test
    void theBandsMakeUpThePlate(Comm world) {
        Plate band = new Plate(4, world.rank(), world.size());
        Plate whole = new Plate(4, 0, 1);
        for (int step = 0; step < 10; step++) {
            Heat.exchangeHalos(world, band);
            band.step();
            whole.step();
        }
        assertTrue(band.isPartOf(whole));
    }
}
