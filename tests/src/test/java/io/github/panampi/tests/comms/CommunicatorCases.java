package io.github.panampi.tests.comms;

import static io.github.panampi.tests.comms.Expect.misused;
import static io.github.panampi.tests.comms.Expect.refused;
import static io.github.panampi.tests.comms.Expect.unsupported;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.AttributeKey;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Group;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Neighbors;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Similarity;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.ValueRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

abstract class CommunicatorCases {
    @Test
    void aDuplicateKeepsItsMessagesApart(Comm world) {
        try (Comm copy = world.dup()) {
            int next = (world.rank() + 1) % world.size();
            Request first = world.isend(Buf.of(new int[] {1}), next, 0);
            Request second = copy.isend(Buf.of(new int[] {2}), next, 0);
            int[] got = new int[1];
            copy.recv(Buf.of(got), Comm.ANY_SOURCE, Comm.ANY_TAG);
            assertThat(got).containsExactly(2);
            world.recv(Buf.of(got), Comm.ANY_SOURCE, 0);
            assertThat(got).containsExactly(1);
            Request.awaitAll(first, second);
        }
    }

    @Test
    void aNonblockingDuplicateIsThereOnceItsRequestCompletes(Comm world) {
        ValueRequest<Comm> plain = world.idup();
        ValueRequest<Comm> hinted = world.idup(Map.of("mpi_assert_no_any_tag", "true"));
        Request.awaitAll(plain, hinted);
        try (Comm first = plain.get();
                Comm second = hinted.get()) {
            assertThat(plain.get()).isSameAs(first);
            assertThat(first.compare(second)).isEqualTo(Similarity.CONGRUENT);
            assertThat(first.allReduce(1, Op.SUM) + second.allReduce(1, Op.SUM)).isEqualTo(2 * world.size());
        }
    }

    @Test
    void comparingTellsContextOrderAndMembersApart(Mpi mpi, Comm world) {
        boolean alone = world.size() == 1;
        try (Comm copy = world.dup();
                Comm reversed = world.split(0, -world.rank())) {
            assertThat(world.compare(world)).isEqualTo(Similarity.IDENTICAL);
            assertThat(world.compare(copy)).isEqualTo(Similarity.CONGRUENT);
            assertThat(world.compare(reversed)).isEqualTo(alone ? Similarity.CONGRUENT : Similarity.SIMILAR);
            assertThat(world.compare(mpi.self())).isEqualTo(alone ? Similarity.CONGRUENT : Similarity.UNEQUAL);
        }
    }

    @Test
    void aSplitGroupsByColorAndOrdersByKey(Comm world) {
        int me = world.rank();
        try (Comm half = world.split(me % 2, -me)) {
            int[] expected = IntStream.iterate(world.size() - 1, rank -> rank >= 0, rank -> rank - 1)
                    .filter(rank -> rank % 2 == me % 2)
                    .toArray();
            assertThat(half.allGather(me)).isEqualTo(expected);
            assertThat(expected[half.rank()]).isEqualTo(me);
        }
        refused("color -1", () -> world.split(-1, 0));
    }

    @Test
    void aRankWithNoColorIsLeftOut(Comm world, Scope scope) {
        Optional<Comm> rest = world.split(world.rank() == 0 ? OptionalInt.empty() : OptionalInt.of(7), 0);
        assertThat(rest.map(scope::own).map(Comm::size))
                .isEqualTo(world.rank() == 0 ? Optional.empty() : Optional.of(world.size() - 1));
    }

    @Test
    void theRanksOfOneHostShareMemory(Comm world) {
        try (Comm host = world.splitShared();
                Comm reversed = world.splitShared(-world.rank(), Map.of())) {
            assertThat(host.compare(world)).isEqualTo(Similarity.CONGRUENT);
            assertThat(reversed.rank()).isEqualTo(world.size() - 1 - world.rank());
        }
    }

    @Test
    void aSplitByHardwareGivesTheHostOrFewerRanks(Mpi mpi, Comm world, Scope scope) {
        if (!mpi.supports(Feature.HARDWARE_SPLIT)) {
            unsupported(mpi, Feature.HARDWARE_SPLIT, () -> world.splitByHardware(Optional.empty(), 0));
            return;
        }
        assertThat(world.splitByHardware(Optional.of("mpi_shared_memory"), 0)
                        .map(scope::own)
                        .map(Comm::size))
                .contains(world.size());
        assertThat(world.splitByHardware(Optional.of("abacus"), 0)).isEmpty();
        assertThat(world.splitByHardware(Optional.empty(), 0)
                        .map(scope::own)
                        .map(Comm::size)
                        .orElse(0))
                .isLessThan(Math.max(world.size(), 2));
    }

    @Test
    void aGroupBecomesACommunicatorForItsMembersOnly(Comm world, Scope scope) {
        Group rest = scope.own(scope.own(world.group()).exclude(0));
        Optional<Comm> made = world.create(rest).map(scope::own);
        if (world.rank() == 0) {
            assertThat(made).isEmpty();
            refused("Only the members", () -> world.createAmong(rest, 5));
        } else {
            int[] expected = IntStream.range(1, world.size()).toArray();
            assertThat(made.orElseThrow().allGather(world.rank())).isEqualTo(expected);
            assertThat(scope.own(world.createAmong(rest, 5)).allGather(world.rank()))
                    .isEqualTo(expected);
        }
    }

    @Test
    void noConstructorGivesItsMessagesToAPendingReceiveOrTakesTheProgramsOwn(Comm world, Scope scope) {
        int next = (world.rank() + 1) % world.size();
        int previous = (world.rank() + world.size() - 1) % world.size();
        Group all = scope.own(world.group());
        Runnable constructors = () -> {
            world.createAmong(all, 7).close();
            world.create(all).orElseThrow().close();
            world.idup().get().close();
            world.splitShared().close();
            world.createDistGraph(Neighbors.of(previous), Neighbors.of(next), true, Map.of())
                    .close();
            try (Comm half = world.split(world.rank() % 2, 0)) {
                if (world.size() > 1) {
                    try (Comm inter = half.createInter(0, world, 1 - world.rank() % 2, 7)) {
                        inter.merge(world.rank() % 2 == 1).close();
                    }
                }
            }
        };
        int[] received = new int[100];
        Request any = world.irecv(Buf.of(received), Comm.ANY_SOURCE, Comm.ANY_TAG);
        constructors.run();
        world.send(Buf.of(new int[] {42}), next, 3);
        assertThat(any.await()).isEqualTo(new Status(previous, 3, 4, false));

        world.barrier();
        Request sameTag = world.isend(Buf.of(new int[] {43}), next, 7);
        constructors.run();
        assertThat(world.recvArray(Type.INT, previous, 7)).containsExactly(43);
        sameTag.await();
    }

    @Test
    void aGroupMustLieWithinTheCommunicator(Mpi mpi, Comm world, Scope scope) {
        Group all = scope.own(world.group());
        if (world.size() > 1) {
            refused("not in MPI_COMM_SELF", () -> mpi.self().create(all));
            refused("not in MPI_COMM_SELF", () -> mpi.self().createAmong(all, 0));
        }
        refused("tag -1", () -> world.createAmong(all, -1));
    }

    @Test
    void aNameComesBackWholeOrIsRefused(Comm world) {
        assertThat(world.name()).isEqualTo("MPI_COMM_WORLD");
        try (Comm comm = world.split(0, 0)) {
            assertThat(comm.name()).isEmpty();
            for (String name : List.of("größe 行", "n".repeat(63), "")) {
                comm.setName(name);
                assertThat(comm.name()).isEqualTo(name);
            }
            refused("but has 500", () -> comm.setName("n".repeat(500)));
            refused("NUL", () -> comm.setName("a\0b"));
        }
    }

    @Test
    void hintsThatTheLibraryKnowsAreReadBack(Comm world) {
        try (Comm comm = world.dup(Map.of("mpi_assert_allow_overtaking", "true"))) {
            assertThat(comm.hints()).containsEntry("mpi_assert_allow_overtaking", "true");
            comm.setHints(Map.of("mpi_assert_no_any_source", "true"));
            assertThat(comm.hints()).containsEntry("mpi_assert_no_any_source", "true");
            refused("key", () -> comm.setHints(Map.of("k".repeat(300), "v")));
            refused("key", () -> comm.setHints(Map.of("", "v")));
            refused("hint k", () -> comm.dup(Map.of("k", "v".repeat(2000))));
        }
    }

    @Test
    void anErrorOnANewCommunicatorIsAnException(Comm world) {
        try (Comm comm = world.split(world.rank(), 0)) {
            refused("which has ranks 0 to 0", () -> comm.send(Buf.of(new int[1]), 1, 0));
            refused("root ROOT", () -> comm.broadcast(1, Comm.ROOT));
        }
    }

    @Test
    void anOperationInFlightOutlivesItsCommunicator(Comm world) {
        Comm comm = world.dup();
        int[] got = new int[1];
        Request receive = comm.irecv(Buf.of(got), (world.rank() + world.size() - 1) % world.size(), 0);
        Request send = comm.isend(Buf.of(new int[] {42}), (world.rank() + 1) % world.size(), 0);
        comm.close();
        Request.awaitAll(receive, send);
        assertThat(got).containsExactly(42);
    }

    @Test
    void collectiveRequestsOutliveTheirCommunicator(Mpi mpi, Comm world) {
        Comm comm = world.dup();
        int[] sums = new int[100_000];
        Arrays.fill(sums, 1);
        // Rank 0 has closed it, and reused the library's memory, before any other rank starts.
        if (world.rank() > 0) {
            world.barrier();
        }
        Request sum = comm.nonblocking().allReduceInPlace(Buf.of(sums), Op.SUM);
        ValueRequest<Comm> copy = comm.idup();
        comm.close();
        try (Comm _ = mpi.self().dup()) {
            if (world.rank() == 0) {
                world.barrier();
            }
            Request.awaitAll(sum, copy);
        }
        assertThat(sums).containsOnly(world.size());
        try (Comm duplicate = copy.get()) {
            assertThat(duplicate.allReduce(1, Op.SUM)).isEqualTo(world.size());
        }
    }

    @Test
    void persistentRequestsOutliveTheirCommunicator(Mpi mpi, Comm world, Scope scope) {
        Comm comm = world.dup();
        int previous = (world.rank() + world.size() - 1) % world.size();
        int[] got = new int[1];
        int[] sum = {1};
        List<PersistentRequest> requests = new ArrayList<>(List.of(scope.own(comm.recvInit(Buf.of(got), previous, 0))));
        boolean reduces = mpi.supports(Feature.PERSISTENT_COLLECTIVES);
        if (reduces) {
            requests.add(scope.own(comm.persistent().allReduceInPlace(Buf.of(sum), Op.SUM)));
        }
        Request send = comm.isend(Buf.of(new int[] {42}), (world.rank() + 1) % world.size(), 0);
        comm.probe(previous, 0);
        comm.close();
        PersistentRequest.startAll(requests);
        Request.awaitAll(requests);
        send.await();
        assertThat(got).containsExactly(42);
        assertThat(sum).containsExactly(reduces ? world.size() : 1);
    }

    @Test
    void disconnectingWaitsForCollectiveRequestsAndRefusesPersistentOnes(Comm world) {
        Comm comm = world.dup();
        try (PersistentRequest _ = comm.recvInit(Buf.of(new int[1]), 0, 0)) {
            misused("close its persistent requests first", comm::disconnect);
        }
        int[] sum = {1};
        Request request = comm.nonblocking().allReduceInPlace(Buf.of(sum), Op.SUM);
        comm.disconnect();
        assertThat(sum).containsExactly(world.size());
        assertThat(request.test()).isTrue();
    }

    @Test
    void aNonblockingDuplicateIsNotMixedUpWithTheCallsThatFollowIt(Comm world, Scope scope) {
        int[] sum = {1000};
        ValueRequest<Comm> first = furtherOnOneRank(world.idup(), world);
        Request reduction = world.nonblocking().allReduceInPlace(Buf.of(sum), Op.SUM);
        ValueRequest<Comm> second = furtherOnOneRank(world.idup(), world);
        ValueRequest<Comm> third = furtherOnOneRank(world.idup(), world);
        Comm fourth = scope.own(world.dup());
        Request.awaitAll(first, reduction, second, third);
        assertThat(sum).containsExactly(1000 * world.size());
        assertThat(List.of(scope.own(first.get()), scope.own(second.get()), scope.own(third.get()), fourth))
                .allMatch(copy -> copy.allReduce(1, Op.SUM) == world.size());
    }

    /** Has the library take more of a duplication's steps on rank 1 than on the others. */
    private static ValueRequest<Comm> furtherOnOneRank(ValueRequest<Comm> duplicate, Comm world) {
        int looks = world.rank() == 1 ? 100 : 0;
        while (looks > 0 && duplicate.peek().isEmpty()) {
            looks--;
        }
        return duplicate;
    }

    @Test
    void aClosedCommunicatorRefusesEverything(Comm world) {
        Comm comm = world.dup();
        comm.close();
        comm.close();
        List<ThrowingCallable> uses = List.of(
                comm::rank,
                comm::size,
                comm::isInter,
                comm::barrier,
                comm::dup,
                comm::idup,
                comm::group,
                comm::name,
                comm::hints,
                comm::topology,
                comm::grid,
                comm::splitShared,
                comm::nativeHandle,
                comm::disconnect,
                () -> comm.split(0, 0),
                () -> world.compare(comm),
                () -> comm.attribute(AttributeKey.create()),
                () -> comm.send(Buf.of(new int[1]), 0, 0));
        uses.forEach(use -> misused("is closed", use));
    }

    @Test
    void theWorldCannotBeEnded(Comm world) {
        world.close();
        misused("MPI_COMM_WORLD", world::disconnect);
        assertThat(world.allReduce(1, Op.SUM)).isEqualTo(world.size());
    }

    /** MPICH has room for about two thousand at once. */
    @Test
    void closingGivesTheLibraryItsHandleBack(Mpi mpi) {
        assumeTrue(mpi.world().size() == 1, "More ranks would only repeat this");
        for (int i = 0; i < 2500; i++) {
            try (Comm comm = mpi.self().dup()) {
                assertThat(comm.size()).isOne();
            }
        }
    }
}
