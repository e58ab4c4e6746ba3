package io.github.panampi.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.profiler.format.FunctionProfile;
import io.github.panampi.profiler.format.Interval;
import io.github.panampi.profiler.format.Pauses;
import io.github.panampi.profiler.format.Place;
import io.github.panampi.profiler.format.Place.Awaits;
import io.github.panampi.profiler.format.Profile;
import io.github.panampi.profiler.format.RankProfile;
import io.github.panampi.profiler.format.RegionProfile;
import io.github.panampi.profiler.format.Sample;
import io.github.panampi.profiler.format.Samples;
import io.github.panampi.profiler.format.StuckCall;
import io.github.panampi.profiler.format.Volume;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each job here is written down call by call, in milliseconds, as its ranks would have sampled it. */
class FindingsTest {
    private static final long MS = 1_000_000;
    private static final long WORLD = 77;

    private final List<Rank> ranks = new ArrayList<>();

    private static final class Rank {
        final List<Place> places = new ArrayList<>();
        final List<Sample> calls = new ArrayList<>();
        final List<Interval> intervals = new ArrayList<>();
        final List<RegionProfile> counted = new ArrayList<>();
        final List<StuckCall> stuck = new ArrayList<>();
        Pauses pauses = Pauses.NONE;

        Rank call(String function, int line, long start, long end, Awaits awaits, int from, int to, long group) {
            List<Long> in = from < 0 ? List.of() : List.of(Interval.channel(from, 5), 1L);
            List<Long> out = to < 0 ? List.of() : List.of(Interval.channel(to, 5), 1L);
            places.add(new Place(List.of(), function, "Heat.step(Heat.java:" + line + ")", awaits));
            calls.add(new Sample(places.size() - 1, start * MS + 1, end * MS + 2, 1 << 20, in, to, group));
            List<Long> entered = group == 0 ? List.of() : List.of(group, 1L);
            intervals.add(new Interval((start + 1) * MS, start * MS + 1, out, List.of(), entered));
            intervals.add(new Interval((end + 1) * MS, -1, List.of(), in, List.of()));
            return count(function, 1, (end - start) * MS, Volume.NONE);
        }

        Rank count(String function, long times, long nanos, Volume out) {
            var counts =
                    new FunctionProfile(function, times, nanos, 0, 0, out, Volume.NONE, function.equals("copying"));
            counted.add(new RegionProfile(List.of(), 0, List.of(counts), List.of(), List.of()));
            return this;
        }

        Rank recv(int line, long start, long end, int from) {
            return call("MPI_Recv", line, start, end, Awaits.NAMED, from, -1, 0);
        }

        Rank send(int line, long start, long end, int to) {
            return call("MPI_Send", line, start, end, Awaits.NAMED, -1, to, 0);
        }

        Rank allReduce(int line, long start, long end) {
            return call("MPI_Allreduce", line, start, end, Awaits.NAMED, -1, -1, WORLD);
        }

        RankProfile profile(int rank) {
            List<RegionProfile> parts = new ArrayList<>(counted);
            parts.add(new RegionProfile(List.of(), 1000 * MS, List.of(), List.of(), List.of()));
            Samples samples = new Samples(MS, 0, places, calls, intervals);
            List<RegionProfile> regions = List.of(RegionProfile.sum(List.of(), parts));
            return new RankProfile(rank, stuck.isEmpty(), 0, regions, samples, pauses, stuck, List.of());
        }
    }

    private Rank rank() {
        ranks.add(new Rank());
        return ranks.getLast();
    }

    private Profile profile() {
        List<RankProfile> all = IntStream.range(0, ranks.size())
                .mapToObj(rank -> ranks.get(rank).profile(rank))
                .toList();
        return new Profile(Profile.FORMAT, Profile.VERSION, "Heat", "MPI", "now", all.size(), all);
    }

    private View view() {
        return View.of(profile(), Analysis.of(profile()), _ -> true);
    }

    private List<String> findings() {
        return Findings.of(view());
    }

    @Test
    void aCollectiveWaitsForItsLastRankAndSaysHowMuchOfThatWasAPause() {
        for (int i = 0; i < 3; i++) {
            rank().allReduce(61, 100, 520);
        }
        rank().allReduce(61, 510, 520).pauses = new Pauses(1, 120 * MS, List.of(new Pauses.Pause(200 * MS, 320 * MS)));

        assertThat(findings())
                .containsExactly(
                        "Ranks 0-2 waited 410.0 ms at Heat.java:61 for rank 3, which spent 120.0 ms of that in collector"
                                + " pauses.",
                        "Rank 3 stood still for 120.0 ms in 1 collector pause.",
                        "Ranks 0-3 spent 10.0 ms at Heat.java:61 in MPI_Allreduce, with no rank late.");
    }

    @Test
    void theBlameGoesToTheEndOfAChainOfWaits() {
        rank().send(9, 600, 600, 1);
        rank().recv(8, 0, 600, 0).send(9, 601, 601, 2);
        rank().recv(8, 1, 601, 1);

        assertThat(findings()).containsExactly("Ranks 1-2 waited 599.5 ms at Heat.java:8 for rank 0.");
    }

    @Test
    void aMessageThatIsUnderWayIsTransferEvenWhileItsSenderComputes() {
        rank().call("MPI_Isend", 3, 100, 100, Awaits.NAMED, -1, 1, 0).allReduce(4, 200, 200);
        rank().recv(8, 0, 400, 0);

        assertThat(findings())
                .containsExactly(
                        "Rank 1 spent 300.0 ms at Heat.java:8 in MPI_Recv, with no rank late.",
                        "Rank 1 waited 100.0 ms at Heat.java:8 for rank 0.");
    }

    @Test
    void aSendAndTheWaitForOneCanWaitForTheirReceiver() {
        rank().send(3, 0, 310, 2);
        rank().call("MPI_Isend", 4, 0, 0, Awaits.NAMED, -1, 2, 0)
                .call("MPI_Wait", 5, 0, 510, Awaits.PENDING, -1, -1, 0);
        rank().recv(8, 300, 310, 0).recv(8, 500, 510, 1);

        assertThat(findings())
                .startsWith(
                        "Rank 1 waited 500.0 ms at Heat.java:5 for rank 2.",
                        "Rank 0 waited 300.0 ms at Heat.java:3 for rank 2.");
    }

    @Test
    void aRankThatActsOnlyAfterACallHasEndedDidNotHoldItUp() {
        rank().allReduce(3, 0, 200);
        rank().allReduce(3, 900, 900);

        assertThat(view().waiting()).isZero();
    }

    @Test
    void aWaitForAVariableWaitsForTheRankThatActsLastBeforeItEnds() {
        rank().call("shmem_long_wait_until", 3, 0, 400, Awaits.ANYONE, -1, -1, 0);
        rank().call("shmem_long_p", 4, 400, 400, Awaits.NAMED, -1, -1, 0);
        rank().call("shmem_long_p", 4, 900, 900, Awaits.NAMED, -1, -1, 0);

        assertThat(findings()).containsExactly("Rank 0 waited 400.0 ms at Heat.java:3 for rank 1.");
    }

    @Test
    void aTestThatFindsNothingWaitsAndThreadsThatWaitTogetherCountOnce() {
        rank().call("MPI_Test", 3, 0, 200, Awaits.LATER, -1, -1, 0)
                .call("MPI_Test", 3, 0, 200, Awaits.LATER, -1, -1, 0);
        rank().send(4, 900, 900, 0);

        assertThat(findings()).containsExactly("Rank 0 waited 200.0 ms at Heat.java:3 for rank 1.");
    }

    @Test
    void ownWorkIsShownApart() {
        rank().call("copying", 3, 0, 250, Awaits.NAMED, -1, -1, 0);

        assertThat(findings()).containsExactly("Rank 0 spent 250.0 ms at Heat.java:3 on panampi's own work: copying.");
        assertThat(view().ownWork()).isEqualTo(250 * MS);
    }

    @ParameterizedTest
    @ValueSource(longs = {200, 200_000})
    void manySmallMessagesAreOneFindingOnFastAndSlowNetworks(long latency) {
        Rank only = rank();
        only.places.add(new Place(List.of(), "MPI_Send", "Heat.step(Heat.java:7)", Awaits.NAMED));
        for (int i = 1; i < 50; i++) {
            only.calls.add(new Sample(0, i * MS - latency / 2, i * MS + latency / 2, 8, List.of(), -1, 0));
        }
        List<Long> sizes = new ArrayList<>(Collections.nCopies(4, 0L));
        sizes.add(3_000_000L);
        only.count("MPI_Send", 3_000_000, 600 * MS, new Volume(24_000_000, sizes));

        assertThat(findings())
                .containsExactly("Rank 0 spent 600.0 ms on 3,000,000 small messages, in MPI_Send at Heat.java:7.");
    }

    @Test
    void aDeadlockIsWaitingAndItsCallsAreNamed() {
        for (int i = 0; i < 2; i++) {
            rank().call("MPI_Recv", 8, 0, 800 + 100 * i, Awaits.ANYONE, -1, -1, 0)
                    .stuck
                    .add(new StuckCall("MPI_Recv", "Heat.step(Heat.java:8)", (800 + 100 * i) * MS));
        }

        assertThat(findings()).containsExactly("Ranks 0-1 waited 850.0 ms at Heat.java:8, until the job was stopped.");
        assertThat(Warnings.of(profile()))
                .contains("Ranks 0-1 were stopped in MPI_Recv at Heat.java:8, after up to 900.0 ms there.");
    }

    @Test
    void aComparisonNamesWhatChangedMost() {
        rank().recv(8, 0, 600, 1);
        rank().send(9, 600, 600, 0);
        var before = new Comparison.Run("old", "2 ranks", List.of(), view(), List.of());
        ranks.clear();
        rank().recv(8, 0, 100, 1);
        rank().send(9, 100, 100, 0);
        var after = new Comparison.Run("new", "2 ranks", List.of(), view(), List.of());

        assertThat(Comparison.of(before, after).replaceAll(" +", " "))
                .contains(
                        "\nWaiting 300.0 ms 50.0 ms -250.0 ms\n",
                        "\nMPI_Recv 300.0 ms 50.0 ms -250.0 ms 1 1\n",
                        "\nB: Rank 0 waited 100.0 ms at Heat.java:8 for rank 1.\n");
    }

    @Test
    void manyRanksAreNamedInRanges() {
        assertThat(Words.ranks(List.of(7, 0, 1, 2, 5))).isEqualTo("ranks 0-2, 5 and 7");
        assertThat(Words.ranks(IntStream.range(0, 50).map(i -> 2 * i).boxed().toList()))
                .isEqualTo("ranks 0, 2, 4, 6, 8 and 45 more");
    }
}
