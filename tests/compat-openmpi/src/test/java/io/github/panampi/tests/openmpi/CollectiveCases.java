package io.github.panampi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.Test;

abstract class CollectiveCases extends OnTwoRanks {
    private static final int[] NOTHING = {0, 0, 0, 0};
    /** Rank 0's one element goes last, and rank 1's two go first, with a gap between them. */
    private static final int[] COUNTS = {1, 2};

    private static final int[] PLACES = {3, 0};

    @Test
    void aBroadcastGivesAllTheRootsData() throws MPIException {
        check(
                mine(),
                byRank(of(10, 20, 3, 4), mine()),
                (_, in) -> world.bcast(in, 2, INT, 1),
                (_, in) -> world.iBcast(in, 2, INT, 1));
        assertThat(world.iBarrier().waitStatus().isCancelled()).isFalse();
    }

    @Test
    void aGatherFillsOnlyTheRoot() throws MPIException {
        check(
                NOTHING,
                byRank(NOTHING, of(1, 2, 10, 20)),
                (out, in) -> world.gather(out, 2, INT, me == 1 ? in : null, 2, INT, 1),
                (out, in) -> world.iGather(out, 2, INT, in, 2, INT, 1));
        check(
                mine(),
                byRank(of(1, 2, 10, 20), mine()),
                (_, in) -> world.gather(in, 2, INT, 0),
                (_, in) -> world.iGather(in, 2, INT, 0));
    }

    @Test
    void aVaryingGatherLeavesTheGaps() throws MPIException {
        check(
                NOTHING,
                byRank(of(10, 20, 0, 1), NOTHING),
                (out, in) -> world.gatherv(out, 1 + me, INT, in, me == 0 ? COUNTS : null, PLACES, INT, 0),
                (out, in) -> world.iGatherv(out, 1 + me, INT, in, COUNTS, PLACES, INT, 0));
        check(
                mine(),
                byRank(of(10, 20, 3, 4), mine()),
                (out, in) -> {
                    if (me == 0) {
                        world.gatherv(in, COUNTS, PLACES, INT, 0);
                    } else {
                        world.gatherv(out, 2, INT, 0);
                    }
                },
                (out, in) -> me == 0 ? world.iGatherv(in, COUNTS, PLACES, INT, 0) : world.iGatherv(out, 2, INT, 0));
    }

    @Test
    void aScatterDealsTheRootsData() throws MPIException {
        check(
                of(0, 0),
                byRank(of(10, 20), of(30, 40)),
                (out, in) -> world.scatter(me == 1 ? out : null, 2, INT, in, 2, INT, 1),
                (out, in) -> world.iScatter(out, 2, INT, in, 2, INT, 1));
        check(
                mine(),
                byRank(mine(), of(3, 4, 30, 40)),
                (_, in) -> world.scatter(in, 2, INT, 0),
                (_, in) -> world.iScatter(in, 2, INT, 0));
    }

    @Test
    void aVaryingScatterFollowsTheDisplacements() throws MPIException {
        check(
                of(0, 0),
                byRank(of(4, 0), of(1, 2)),
                (out, in) -> world.scatterv(out, COUNTS, PLACES, INT, in, 1 + me, INT, 0),
                (out, in) -> world.iScatterv(out, COUNTS, PLACES, INT, in, 1 + me, INT, 0));
        check(
                of(0, 0),
                byRank(of(0, 0), of(1, 2)),
                (out, in) -> {
                    if (me == 0) {
                        world.scatterv(out, COUNTS, PLACES, INT, 0);
                    } else {
                        world.scatterv(in, 2, INT, 0);
                    }
                },
                (out, in) -> me == 0 ? world.iScatterv(out, COUNTS, PLACES, INT, 0) : world.iScatterv(in, 2, INT, 0));
    }

    @Test
    void allGathersFillEveryRank() throws MPIException {
        check(
                NOTHING,
                of(1, 2, 10, 20),
                (out, in) -> world.allGather(out, 2, INT, in, 2, INT),
                (out, in) -> world.iAllGather(out, 2, INT, in, 2, INT));
        check(
                mine(),
                of(1, 2, 30, 40),
                (_, in) -> world.allGather(in, 2, INT),
                (_, in) -> world.iAllGather(in, 2, INT));
        check(
                NOTHING,
                of(10, 20, 0, 1),
                (out, in) -> world.allGatherv(out, 1 + me, INT, in, COUNTS, PLACES, INT),
                (out, in) -> world.iAllGatherv(out, 1 + me, INT, in, COUNTS, PLACES, INT));
        check(
                mine(),
                of(10, 20, mine()[2], 4),
                (_, in) -> world.allGatherv(in, COUNTS, PLACES, INT),
                (_, in) -> world.iAllGatherv(in, COUNTS, PLACES, INT));
    }

    @Test
    void allToAllsTranspose() throws MPIException {
        check(
                NOTHING,
                byRank(of(1, 2, 10, 20), of(3, 4, 30, 40)),
                (out, in) -> world.allToAll(out, 2, INT, in, 2, INT),
                (out, in) -> world.iAllToAll(out, 2, INT, in, 2, INT));
        int[] ones = {1, 1};
        int[] expected = byRank(of(20, 0, 0, 2), of(30, 0, 0, 3));
        check(
                NOTHING,
                expected,
                (out, in) -> world.allToAllv(out, ones, of(1, 2), INT, in, ones, PLACES, INT),
                (out, in) -> world.iAllToAllv(out, ones, of(1, 2), INT, in, ones, PLACES, INT));
        Datatype[] types = {INT, INT};
        check(
                NOTHING,
                expected,
                (out, in) -> world.allToAllw(out, ones, of(4, 8), types, in, ones, of(12, 0), types),
                (out, in) -> world.iAllToAllw(out, ones, of(4, 8), types, in, ones, of(12, 0), types));
        IntBuffer in = direct(NOTHING);
        world.allToAllw(direct(mine()), ones, of(4, 8), types, in, ones, of(12, 0), types);
        assertThat(values(in)).isEqualTo(expected);
    }

    @Test
    void neighboursExchangeAlongTheirEdges() throws MPIException {
        Comm ring = world.createDistGraphAdjacent(of(peer), of(peer), MPI.INFO_NULL, false);
        int unit = me == 0 ? 10 : 1;
        check(
                of(0, 0),
                of(unit, 0),
                (out, in) -> ring.neighborAllGather(out, 1, INT, in, 1, INT),
                (out, in) -> ring.iNeighborAllGather(out, 1, INT, in, 1, INT));
        check(
                of(0, 0),
                of(0, unit),
                (out, in) -> ring.neighborAllGatherv(out, 1, INT, in, of(1), of(1), INT),
                (out, in) -> ring.iNeighborAllGatherv(out, 1, INT, in, of(1), of(1), INT));
        check(
                of(0, 0),
                of(unit, 2 * unit),
                (out, in) -> ring.neighborAllToAll(out, 2, INT, in, 2, INT),
                (out, in) -> ring.iNeighborAllToAll(out, 2, INT, in, 2, INT));
        check(
                of(0, 0),
                of(0, 3 * unit),
                (out, in) -> ring.neighborAllToAllv(out, of(1), of(2), INT, in, of(1), of(1), INT),
                (out, in) -> ring.iNeighborAllToAllv(out, of(1), of(2), INT, in, of(1), of(1), INT));
        ring.free();
        assertError(MPI.ERR_TOPOLOGY, "no neighbours", () -> world.neighborAllGather(of(1), 1, INT, of(0), 1, INT));
    }

    @Test
    void aRoomMayBeLargerThanItsPiece() throws MPIException {
        int[] room = of(0, 0, 0, 0);
        check(
                room,
                byRank(of(1, 2, 0, 0), of(3, 0, 0, 0)),
                (out, in) -> world.scatterv(out, of(2, 1), of(0, 2), INT, in, 4, INT, 0),
                (out, in) -> world.iScatterv(out, of(2, 1), of(0, 2), INT, in, 4, INT, 0));
        check(
                room,
                byRank(of(1, 0, 0, 0), of(2, 0, 0, 0)),
                (out, in) -> world.scatter(out, 1, INT, in, 3, INT, 0),
                (out, in) -> world.iScatter(out, 1, INT, in, 3, INT, 0));
        check(
                room,
                byRank(of(1, 0, 10, 0), room),
                (out, in) -> world.gather(out, 1, INT, in, 2, INT, 0),
                (out, in) -> world.iGather(out, 1, INT, in, 2, INT, 0));
        check(
                room,
                byRank(of(1, 0, 10, 0), room),
                (out, in) -> world.gatherv(out, 1, INT, in, of(2, 2), of(0, 2), INT, 0),
                (out, in) -> world.iGatherv(out, 1, INT, in, of(2, 2), of(0, 2), INT, 0));
        check(
                of(7, 7, 7, 7),
                of(1, 2, 10, 7),
                (out, in) -> world.allGather(out, 2 - me, INT, in, 2, INT),
                (out, in) -> world.iAllGather(out, 2 - me, INT, in, 2, INT));
        check(
                of(7, 7, 7, 7),
                of(1, 7, 7, 10),
                (out, in) -> world.allGatherv(out, 1, INT, in, of(3, 1), of(0, 3), INT),
                (out, in) -> world.iAllGatherv(out, 1, INT, in, of(3, 1), of(0, 3), INT));
    }

    @Test
    void bytesOnOneSideStandForAnyType() throws MPIException {
        ByteBuffer bytes = MPI.newByteBuffer(8);
        world.allGather(mine(), 1, INT, bytes, 4, MPI.BYTE);
        assertThat(of(bytes.getInt(0), bytes.getInt(4))).containsExactly(1, 10);
        int[] piece = new int[1];
        world.scatter(bytes, 4, MPI.BYTE, piece, 1, INT, 0);
        assertThat(piece).containsExactly(mine()[0]);
    }

    @Test
    void aReceivesCountMayPassADirectBuffersEndButAMessageMayNot() throws MPIException {
        IntBuffer room = direct(0, 0);
        world.sendRecv(mine(), 2, INT, me, 0, room, 100, INT, me, 0);
        assertThat(values(room)).containsExactly(mine()[0], mine()[1]);
        assertError(MPI.ERR_TRUNCATE, "TRUNCATE", () -> world.sendRecv(mine(), 3, INT, me, 0, room, 100, INT, me, 0));
    }

    @Test
    void errorsSpeakOfThisApisConstants() {
        assertError(MPI.ERR_TYPE, "wrong type for MPI.INT", () -> world.bcast(new double[1], 1, INT, 0));
        assertThatThrownBy(() -> world.allReduce(new boolean[1], 1, MPI.BOOLEAN, MPI.SUM))
                .hasMessageContaining("MPI.SUM does not apply to MPI.BOOLEAN");
        assertThatThrownBy(() -> world.split(-4, 0)).hasMessageContaining("the color MPI.UNDEFINED");
    }
}
