package io.github.panampi.profiler.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RegionProfileTest {
    private static FunctionProfile sends(long calls, long nanos, long least, long most, Volume out) {
        return new FunctionProfile("MPI_Send", calls, nanos, least, most, out, Volume.NONE, false);
    }

    @Test
    void aSumMergesEqualFunctionsLinksAndLines() {
        RegionProfile one = new RegionProfile(
                List.of("a"),
                100,
                List.of(sends(2, 30, 10, 20, new Volume(2, List.of(0L, 2L)))),
                List.of(new Link(0, 1, 2, 2)),
                List.of(new Line("Main.java:1", "MPI_Send", 2, 30)));
        RegionProfile other = new RegionProfile(
                List.of("b"),
                50,
                List.of(sends(2, 12, 5, 7, new Volume(4, List.of(0L, 1L, 1L)))),
                List.of(new Link(1, 0, 1, 3), new Link(0, 1, 1, 1)),
                List.of(new Line("Main.java:1", "MPI_Send", 2, 12)));

        assertThat(RegionProfile.sum(List.of(), List.of(one, other)))
                .isEqualTo(new RegionProfile(
                        List.of(),
                        150,
                        List.of(sends(4, 42, 5, 20, new Volume(6, List.of(0L, 3L, 1L)))),
                        List.of(new Link(0, 1, 3, 3), new Link(1, 0, 1, 3)),
                        List.of(new Line("Main.java:1", "MPI_Send", 4, 42))));
    }

    @Test
    void dataWithoutACallDoesNotMakeTheShortestCallZero() {
        FunctionProfile called = sends(1, 9, 9, 9, Volume.NONE);
        FunctionProfile onlyCompleted = sends(0, 0, 0, 0, new Volume(1, List.of(0L, 1L)));

        assertThat(called.plus(onlyCompleted).leastNanos()).isEqualTo(9);
        assertThat(onlyCompleted.plus(called).leastNanos()).isEqualTo(9);
    }
}
