package io.github.panampi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import mpi.CartComm;
import mpi.CartParms;
import mpi.DistGraphNeighbors;
import mpi.GraphComm;
import mpi.GraphParms;
import mpi.Info;
import mpi.MPI;
import mpi.MPIException;
import mpi.ShiftParms;
import org.junit.jupiter.api.Test;

abstract class TopologyCases extends OnTwoRanks {
    @Test
    void aGridHasCoordinatesAndEdges() throws MPIException {
        int[] dims = {0, 1};
        CartComm.createDims(2, dims);
        boolean[] periods = {false, true};
        CartComm grid = world.createCart(dims, periods, false);
        CartParms shape = grid.getTopo();
        assertThat(of(shape.getDimCount(), shape.getDim(0), shape.getCoord(0))).containsExactly(2, 2, me);
        assertThat(shape.getPeriod(1)).isTrue();
        assertThat(grid.getRank(of(1, 5))).isEqualTo(1);
        assertThat(grid.getCoords(1)).containsExactly(1, 0);
        ShiftParms shift = grid.shift(0, 1);
        assertThat(of(shift.getRankSource(), shift.getRankDest()))
                .isEqualTo(byRank(of(MPI.PROC_NULL, 1), of(0, MPI.PROC_NULL)));
        assertThat(grid.sub(periods).getSize()).isEqualTo(1);
        assertThat(grid.map(of(1), periods)).isEqualTo(me == 0 ? 0 : MPI.UNDEFINED);
        assertThat(grid.getTopology()).isEqualTo(MPI.CART);
        assertError(MPI.ERR_DIMS, "5", () -> CartComm.createDims(5, of(2, 0)));
    }

    @Test
    void aGraphGivesBackItsArrays() throws MPIException {
        GraphComm graph = world.createGraph(of(2, 3), of(0, 1, 0), false);
        GraphParms all = graph.getDims();
        assertThat(of(all.getIndexCount(), all.getIndex(1), all.getEdgeCount(), all.getEdge(1)))
                .containsExactly(2, 3, 3, 1);
        assertThat(graph.getNeighbors(0)).containsExactly(0, 1);
        assertThat(graph.map(of(0), of())).isEqualTo(me == 0 ? 0 : MPI.UNDEFINED);
    }

    @Test
    void aGraphOfNoNodesLeavesEveryRankOut() throws MPIException {
        assertThat(world.createGraph(of(), of(), false).isNull()).isTrue();
    }

    @Test
    void aDistributedGraphHasItsEdgesAndWeights() throws MPIException {
        Info none = MPI.INFO_NULL;
        for (GraphComm graph : List.of(
                world.createDistGraph(of(me), of(1), of(peer), of(5 + me), none, false),
                world.createDistGraphAdjacent(of(peer), of(5 + peer, 99), of(peer), of(5 + me, 99), none, false))) {
            DistGraphNeighbors edges = graph.getDistGraphNeighbors();
            assertThat(edges.isWeighted()).isTrue();
            assertThat(of(
                            edges.getSource(0),
                            edges.getSourceWeight(0),
                            edges.getDestination(0),
                            edges.getDestinationWeight(0)))
                    .containsExactly(peer, 5 + peer, peer, 5 + me);
        }
        DistGraphNeighbors oneWay =
                world.createDistGraph(of(0), of(1), of(1), none, false).getDistGraphNeighbors();
        assertThat(of(oneWay.getInDegree(), oneWay.getOutDegree())).isEqualTo(byRank(of(0, 2), of(2, 0)));
        assertThat(oneWay.isWeighted()).isFalse();
        assertError(
                MPI.ERR_ARG,
                "one weight",
                () -> world.createDistGraphAdjacent(of(peer), of(), of(peer), of(), none, false));
    }
}
