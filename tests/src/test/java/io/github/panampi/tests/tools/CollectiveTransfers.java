package io.github.panampi.tests.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Pieces;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

abstract class CollectiveTransfers extends Chapter {
    /** Leaves out the function, since the typed API may choose a large-count form. */
    private static void assertBlocks(String... blocks) {
        assertThat(Ledger.take())
                .map(entry -> entry.substring(entry.indexOf(' ') + 1))
                .containsExactlyInAnyOrder(blocks);
    }

    private static Pieces<int[]> pieces(long first, long second, long third) {
        return Pieces.of(ints((int) (first + second + third)), first, second, third);
    }

    @Test
    void aBroadcastGoesOutOfTheRootAndIntoTheOthers() {
        world.broadcast(ints(5), 1);

        assertMoved(me == 1 ? "MPI_Bcast SEND 20" : "MPI_Bcast RECEIVE 20");
        assertThat(Ledger.lastCall()).isEqualTo("MPI_Bcast peer 1 on MPI_COMM_WORLD");
    }

    @Test
    void reductionsCountWhatARankGivesAndGets() {
        world.allReduceInPlace(ints(2), Op.SUM);
        assertMoved("MPI_Allreduce SEND 8", "MPI_Allreduce RECEIVE 8");

        world.reduce(ints(3), me == 2 ? ints(3) : null, Op.SUM, 2);
        assertBlocks(me == 2 ? new String[] {"SEND 12", "RECEIVE 12"} : new String[] {"SEND 12"});

        world.exclusiveScan(ints(1), ints(1), Op.SUM);
        assertBlocks(me == 0 ? new String[] {"SEND 4"} : new String[] {"SEND 4", "RECEIVE 4"});

        world.reduceScatter(ints(6), ints(2), Op.SUM);
        assertBlocks("SEND 24", "RECEIVE 8");

        world.reduceScatterV(pieces(1, 2, 3), ints(me + 1), Op.SUM);
        assertBlocks("SEND 24", "RECEIVE " + 4 * (me + 1));
    }

    @Test
    void aGatherIsTheSameInPlace() {
        for (boolean inPlace : List.of(false, true)) {
            if (me == 1 && inPlace) {
                world.gatherVInPlace(pieces(1, 2, 3));
            } else {
                world.gatherV(ints(me + 1), me == 1 ? pieces(1, 2, 3) : null, 1);
            }

            if (me == 1) {
                assertBlocks("SEND 8 peer 1", "RECEIVE 4 peer 0", "RECEIVE 8 peer 1", "RECEIVE 12 peer 2");
            } else {
                assertBlocks("SEND " + 4 * (me + 1) + " peer 1");
            }
        }
    }

    @Test
    void aScatterIsTheSameInPlace() {
        for (boolean inPlace : List.of(false, true)) {
            if (me == 2 && inPlace) {
                world.scatterVInPlace(pieces(1, 2, 3));
            } else {
                world.scatterV(me == 2 ? pieces(1, 2, 3) : null, ints(me + 1), 2);
            }

            if (me == 2) {
                assertBlocks("SEND 4 peer 0", "SEND 8 peer 1", "SEND 12 peer 2", "RECEIVE 12 peer 2");
            } else {
                assertBlocks("RECEIVE " + 4 * (me + 1) + " peer 2");
            }
        }
    }

    @Test
    void anAllGatherGivesOneBlockAndGetsOneFromEachRank() {
        world.allGatherVInPlace(pieces(1, 2, 3));

        assertBlocks("SEND " + 4 * (me + 1), "RECEIVE 4 peer 0", "RECEIVE 8 peer 1", "RECEIVE 12 peer 2");
    }

    @Test
    void anExchangeHasABlockForEachPeerInWorldRanksAndNoneThatIsEmpty() {
        try (Comm reversed = world.split(0, -me)) {
            Ledger.take();
            long mine = reversed.rank();
            reversed.allToAllV(pieces(0, 1, 2), pieces(mine, mine, mine));

            String got = "RECEIVE " + 4 * mine + " peer ";
            if (mine == 0) {
                assertBlocks("SEND 4 peer 1", "SEND 8 peer 0");
            } else {
                assertBlocks("SEND 4 peer 1", "SEND 8 peer 0", got + 0, got + 1, got + 2);
            }
        }
    }

    @Test
    void eachBlockOfAMixedExchangeHasItsOwnType() {
        List<Buf<?>> out = List.of(Buf.of(new byte[3]), Buf.of(new short[3]), Buf.of(new double[3]));
        List<Buf<?>> in = Stream.<Buf<?>>generate(() -> switch (me) {
                    case 0 -> Buf.of(new byte[3]);
                    case 1 -> Buf.of(new short[3]);
                    default -> Buf.of(new double[3]);
                })
                .limit(3)
                .toList();

        world.allToAllW(out, in);

        String got = "RECEIVE " + List.of(3, 6, 24).get(me) + " peer ";
        assertBlocks("SEND 3 peer 0", "SEND 6 peer 1", "SEND 24 peer 2", got + 0, got + 1, got + 2);
    }

    @Test
    void theEdgeOfAGridHasNoNeighbour() {
        try (Comm line =
                world.createGrid(new int[] {3}, new boolean[] {false}, false).orElseThrow()) {
            Ledger.take();
            line.neighborAllToAll(ints(4), ints(4));

            if (me == 1) {
                assertBlocks("SEND 8 peer 0", "SEND 8 peer 2", "RECEIVE 8 peer 0", "RECEIVE 8 peer 2");
            } else {
                assertBlocks("SEND 8 peer 1", "RECEIVE 8 peer 1");
            }
        }
    }

    @Test
    void acrossAnIntercommunicatorTheRootsOwnGroupTakesNoPart() {
        try (Comm side = world.split(me == 1 ? 1 : 0, me);
                Comm across = side.createInter(0, world, me == 1 ? 0 : 1, 9)) {
            Ledger.take();
            across.broadcast(ints(2), List.of(Comm.PROC_NULL, 1, Comm.ROOT).get(me));

            assertBlocks(List.of(new String[0], new String[] {"RECEIVE 8"}, new String[] {"SEND 8"})
                    .get(me));
        }
    }

    @Test
    void aNonblockingCollectiveCountsOnce() {
        world.nonblocking().allReduce(ints(2), ints(2), Op.SUM).await();
        world.nonblocking().barrier().await();

        assertMoved("MPI_Iallreduce SEND 8", "MPI_Iallreduce RECEIVE 8");
    }

    @Test
    void aPersistentCollectiveCountsAtEachStart(Mpi mpi) {
        assumeTrue(mpi.supports(Feature.PERSISTENT_COLLECTIVES));
        try (PersistentRequest sum = world.persistent().allReduce(ints(2), ints(2), Op.SUM)) {
            assertMoved();
            for (int round = 0; round < 2; round++) {
                sum.start();
                sum.await();
                assertMoved("MPI_Allreduce_init SEND 8", "MPI_Allreduce_init RECEIVE 8");
            }
        }
    }
}
