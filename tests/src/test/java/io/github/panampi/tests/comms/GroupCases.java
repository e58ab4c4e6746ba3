package io.github.panampi.tests.comms;

import static io.github.panampi.tests.comms.Expect.misused;
import static io.github.panampi.tests.comms.Expect.refused;
import static io.github.panampi.tests.comms.Expect.worldRanks;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Group;
import io.github.panampi.mpi.Similarity;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

abstract class GroupCases {
    @Test
    void aGroupKnowsItsSizeAndThisRank(Comm world, Scope scope) {
        Group all = scope.own(world.group());
        Group rest = scope.own(all.exclude(0));
        assertThat(all.size()).isEqualTo(world.size());
        assertThat(all.rank()).hasValue(world.rank());
        assertThat(rest.rank()).isEqualTo(world.rank() == 0 ? OptionalInt.empty() : OptionalInt.of(world.rank() - 1));
        assertThat(all.translate(0, rest)).isEmpty();
    }

    @Test
    void setOperationsKeepTheOrderOfTheFirstGroup(Comm world, Scope scope) {
        int last = world.size() - 1;
        int[] descending =
                IntStream.rangeClosed(0, last).map(rank -> last - rank).toArray();
        Group all = scope.own(world.group());
        Group down = scope.own(all.include(descending));
        Group even = scope.own(all.include(
                IntStream.rangeClosed(0, last).filter(rank -> rank % 2 == 0).toArray()));
        int[] evenDown = IntStream.of(descending).filter(rank -> rank % 2 == 0).toArray();
        int[] oddDown = IntStream.of(descending).filter(rank -> rank % 2 == 1).toArray();

        assertThat(worldRanks(down, world)).isEqualTo(descending);
        assertThat(worldRanks(scope.own(down.intersection(even)), world)).isEqualTo(evenDown);
        assertThat(worldRanks(scope.own(down.difference(even)), world)).isEqualTo(oddDown);
        assertThat(worldRanks(scope.own(even.union(down)), world))
                .isEqualTo(IntStream.concat(IntStream.of(evenDown).sorted(), IntStream.of(oddDown))
                        .toArray());
        assertThat(all.compare(scope.own(all.exclude()))).isEqualTo(Similarity.IDENTICAL);
        assertThat(all.compare(down)).isEqualTo(last == 0 ? Similarity.IDENTICAL : Similarity.SIMILAR);
        assertThat(all.compare(scope.own(all.exclude(last)))).isEqualTo(Similarity.UNEQUAL);
    }

    @Test
    void anEmptyGroupIsAGroupLikeAnyOther(Comm world, Scope scope) {
        Group all = scope.own(world.group());
        for (int round = 0; round < 3; round++) {
            try (Group none = all.include();
                    Group nothing = all.difference(all)) {
                assertThat(none.size()).isZero();
                assertThat(none.rank()).isEmpty();
                assertThat(none.compare(nothing)).isEqualTo(Similarity.IDENTICAL);
                assertThat(scope.own(none.union(all)).compare(all)).isEqualTo(Similarity.IDENTICAL);
                assertThat(scope.own(none.include()).size()).isZero();
                assertThat(world.create(none)).isEmpty();
            }
        }
    }

    @Test
    void aGroupOutlivesItsCommunicator(Comm world, Scope scope) {
        Group members;
        try (Comm alone = world.split(world.rank(), 0)) {
            members = scope.own(alone.group());
        }
        assertThat(worldRanks(members, world)).containsExactly(world.rank());
    }

    @Test
    void ranksThatAreMissingOrRepeatedAreRefused(Comm world, Scope scope) {
        Group all = scope.own(world.group());
        refused("no rank " + world.size(), () -> all.include(world.size()));
        refused("no rank -1", () -> all.exclude(-1));
        refused("no rank -1", () -> all.translate(-1, all));
        refused("0 is listed twice", () -> all.include(0, 0));
        refused("0 is listed twice", () -> all.exclude(0, 0));
    }

    @Test
    void aClosedGroupIsRefused(Comm world, Scope scope) {
        Group open = scope.own(world.group());
        Group closed = world.group();
        closed.close();
        closed.close();
        misused("is closed", closed::size);
        misused("is closed", () -> open.union(closed));
        misused("is closed", () -> world.create(closed));
        assertThat(open.size()).isEqualTo(world.size());
    }
}
