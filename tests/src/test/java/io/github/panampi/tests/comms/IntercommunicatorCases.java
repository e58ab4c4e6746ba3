package io.github.panampi.tests.comms;

import static io.github.panampi.tests.comms.Expect.misused;
import static io.github.panampi.tests.comms.Expect.refused;
import static io.github.panampi.tests.comms.Expect.worldRanks;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Group;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Topology;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Rank 0 is one group and all the others are the second, so that the sizes differ. */
abstract class IntercommunicatorCases {
    private static Optional<Comm> bridge(Comm world, Scope scope) {
        int side = Math.min(world.rank(), 1);
        Comm local = scope.own(world.split(side, 0));
        return world.size() == 1 ? Optional.empty() : Optional.of(scope.own(local.createInter(0, world, 1 - side, 9)));
    }

    private static int[] remoteRanks(Comm world) {
        return world.rank() == 0 ? IntStream.range(1, world.size()).toArray() : new int[] {0};
    }

    @Test
    void eachGroupSeesTheOther(Comm world, Scope scope) {
        assertThat(world.isInter()).isFalse();
        bridge(world, scope).ifPresent(inter -> {
            assertThat(inter.isInter()).isTrue();
            assertThat(inter.rank()).isEqualTo(Math.max(world.rank() - 1, 0));
            assertThat(inter.size() + inter.remoteSize()).isEqualTo(world.size());
            assertThat(worldRanks(scope.own(inter.remoteGroup()), world)).isEqualTo(remoteRanks(world));
            assertThat(scope.own(inter.dup()).remoteSize()).isEqualTo(remoteRanks(world).length);
        });
    }

    @Test
    void peersAreRanksOfTheRemoteGroup(Comm world, Scope scope) {
        bridge(world, scope).ifPresent(inter -> {
            int[] got = new int[1];
            for (int peer = 0; peer < inter.remoteSize(); peer++) {
                inter.sendRecv(Buf.of(new int[] {world.rank()}), peer, 0, Buf.of(got), peer, 0);
                assertThat(got[0]).isEqualTo(remoteRanks(world)[peer]);
            }
            refused("remote group", () -> inter.send(Buf.of(got), inter.remoteSize(), 0));
        });
    }

    @Test
    void theHighGroupComesLastInAMerge(Comm world, Scope scope) {
        bridge(world, scope).ifPresent(inter -> {
            Comm merged = scope.own(inter.merge(world.rank() == 0));
            assertThat(merged.isInter()).isFalse();
            assertThat(merged.allGather(world.rank()))
                    .isEqualTo(IntStream.rangeClosed(1, world.size())
                            .map(rank -> rank % world.size())
                            .toArray());
        });
    }

    @Test
    void aSplitKeepsTheColorsThatBothGroupsHave(Comm world, Scope scope) {
        bridge(world, scope).ifPresent(inter -> {
            Optional<Integer> expected = world.rank() < 2 ? Optional.of(1) : Optional.empty();
            assertThat(inter.split(OptionalInt.of(inter.rank()), 0)
                            .map(scope::own)
                            .map(Comm::remoteSize))
                    .isEqualTo(expected);
            Group first = scope.own(scope.own(inter.group()).include(0));
            assertThat(inter.create(first).map(scope::own).map(Comm::remoteSize))
                    .isEqualTo(expected);
        });
    }

    @Test
    void whatNeedsOneKindOfCommunicatorRefusesTheOther(Comm world, Scope scope) {
        misused("needs an intercommunicator", world::remoteSize);
        misused("needs an intercommunicator", world::remoteGroup);
        misused("needs an intercommunicator", () -> world.merge(true));
        bridge(world, scope).ifPresent(inter -> {
            misused("merge it first", () -> inter.createGrid(new int[] {1}, new boolean[1], false));
            misused("merge it first", () -> inter.createInter(0, world, 0, 0));
            misused("merge it first", inter::splitShared);
            assertThat(inter.topology()).isEqualTo(Topology.NONE);
        });
    }

    @Test
    void leadersThatCouldNeverMeetAreRefused(Mpi mpi, Comm world) {
        Comm self = mpi.self();
        refused("leader 1", () -> self.createInter(1, world, 0, 0));
        refused("remote leader " + world.size(), () -> self.createInter(0, world, world.size(), 0));
        refused("must be apart", () -> self.createInter(0, world, world.rank(), 0));
    }
}
