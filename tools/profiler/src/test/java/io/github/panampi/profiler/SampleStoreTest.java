package io.github.panampi.profiler;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.profiler.format.Interval;
import io.github.panampi.profiler.format.Place;
import io.github.panampi.profiler.format.Sample;
import io.github.panampi.profiler.format.Samples;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SampleStoreTest {
    @Test
    void aLongJobKeepsFewInstantsAllItsCountsAndItsShareOfTimeInCalls() {
        SampleStore store = new SampleStore();
        store.start(2, 0);
        int place = store.indexOf(new Place(List.of(), "MPI_Recv", "here", Place.Awaits.NAMED));
        Random random = new Random(1);
        Counts sent = new Counts();
        int calls = 200_000;
        long time = 0;
        for (int i = 0; i < calls; i++) {
            long start = time + random.nextInt(3_000_000);
            time = start + random.nextInt(1_000_000);
            sent.increment(i % 3);
            store.count(store.instantAfter(start), sent, new Counts(), new Counts());
            if (store.coversAnInstant(start, time)) {
                store.add(new Sample(place, start, time, 0, List.of(), -1, 0));
            }
        }

        Samples samples = store.snapshot();
        long instants = time / samples.period();
        assertThat(instants).isBetween(Samples.MOST_INSTANTS / 2L, (long) Samples.MOST_INSTANTS);
        assertThat((double) samples.calls().size() / instants).isBetween(0.21, 0.29);
        long counted = 0;
        for (Interval interval : samples.intervals()) {
            assertThat(interval.until() % samples.period()).isZero();
            for (int i = 1; i < interval.sent().size(); i += 2) {
                counted += interval.sent().get(i);
            }
        }
        assertThat(counted).isEqualTo(calls);
    }

    @Test
    void countsAreThoseOfAMapAndStartAgainOnceMoved() {
        Random random = new Random(2);
        Counts counts = new Counts();
        for (int round = 0; round < 3; round++) {
            Map<Long, Long> expected = new HashMap<>();
            for (int i = 0; i < 5000; i++) {
                long key = random.nextBoolean() ? random.nextInt(300) : random.nextLong();
                counts.increment(key);
                expected.merge(key, 1L, Long::sum);
            }
            Map<Long, Long> moved = new HashMap<>();
            counts.moveTo(moved);

            assertThat(moved).isEqualTo(expected);
        }
    }
}
