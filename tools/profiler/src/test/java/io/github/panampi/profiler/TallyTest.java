package io.github.panampi.profiler;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.profiler.format.FunctionProfile;
import io.github.panampi.profiler.format.Link;
import io.github.panampi.profiler.format.Volume;
import io.github.panampi.tool.NativeFunction;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TallyTest {
    private static final NativeFunction RECEIVE = new NativeFunction(9, "MPI_Recv", List.of());

    private final Tally tally = new Tally(List.of());

    @Test
    void callsAddUpAndSizesFallIntoPowersOfTwo() {
        for (long bytes : new long[] {3, 0, 7, 1, 2, 4, 16}) {
            tally.countReceive(RECEIVE, 10 + bytes, bytes);
        }

        Volume in = new Volume(33, List.of(1L, 1L, 2L, 2L, 0L, 1L));
        assertThat(tally.snapshot(0).functions())
                .containsExactly(new FunctionProfile("MPI_Recv", 7, 103, 10, 26, Volume.NONE, in, false));
    }

    @Test
    void peersAreCountedAcrossPagesAndInEitherDirection() {
        PeerCounts counts = new PeerCounts();
        for (int peer : new int[] {1000, 63, 64, 63, -1}) {
            counts.add(peer, 8);
        }
        List<Link> sent = new ArrayList<>();
        List<Link> fetched = new ArrayList<>();
        counts.addLinks(sent, 5, true);
        counts.addLinks(fetched, 5, false);

        assertThat(sent).containsExactly(new Link(5, 63, 2, 16), new Link(5, 64, 1, 8), new Link(5, 1000, 1, 8));
        assertThat(fetched).hasSize(3).startsWith(new Link(63, 5, 2, 16));
    }
}
