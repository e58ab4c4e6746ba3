package io.github.panampi.mpi;

import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.internal.collective.AllGatherV;
import io.github.panampi.mpi.internal.collective.EqualExchange;
import io.github.panampi.mpi.internal.collective.Form;
import io.github.panampi.mpi.internal.collective.InferredCounts;
import io.github.panampi.mpi.internal.collective.NeighborOrder;
import io.github.panampi.mpi.internal.collective.Peers;
import io.github.panampi.mpi.internal.collective.PieceLayout;
import io.github.panampi.mpi.internal.comm.Communicator;
import java.util.List;

/**
 * Collective operations in which each rank exchanges only with its neighbours in the communicator's topology.
 *
 * <p>There is one piece for each neighbour, in the topology's order: on a grid, the lower and then the upper neighbour
 * of each dimension. Beyond the edge of a grid nothing is sent, and the piece to receive stays as it is. The forms that
 * return pieces pass the counts first, as those of {@link VaryingCollectives} do.
 */
public sealed interface NeighborCollectives permits Comm {
    /** Sends one piece to all neighbours, and receives one from each ({@code MPI_Neighbor_allgather}). */
    default void neighborAllGather(Buf<?> piece, Buf<?> pieces) {
        EqualExchange.ALL_GATHER.run(Form.BLOCKING, communicator(), Peers.NEIGHBORS, Region.of(piece), pieces);
    }

    /** Sends one piece to all neighbours, and receives one of any size from each ({@code MPI_Neighbor_allgatherv}). */
    default void neighborAllGatherV(Buf<?> piece, Pieces<?> pieces) {
        AllGatherV.varying(Form.BLOCKING, communicator(), Peers.NEIGHBORS, Region.of(piece), (PieceLayout<?>) pieces);
    }

    /** Sends one piece to all neighbours, and returns theirs ({@code MPI_Neighbor_allgatherv}). */
    default <A> Pieces<A> neighborAllGatherV(Buf<A> piece) {
        return InferredCounts.allGatherV(communicator(), Peers.NEIGHBORS, piece);
    }

    /** Sends each neighbour its piece, and receives one from each ({@code MPI_Neighbor_alltoall}). */
    default void neighborAllToAll(Buf<?> pieces, Buf<?> received) {
        NeighborOrder.equal(Form.BLOCKING, communicator(), pieces, received);
    }

    /** Exchanges pieces of any sizes with the neighbours ({@code MPI_Neighbor_alltoallv}). */
    default void neighborAllToAllV(Pieces<?> pieces, Pieces<?> received) {
        NeighborOrder.varying(Form.BLOCKING, communicator(), (PieceLayout<?>) pieces, (PieceLayout<?>) received);
    }

    /** Sends each neighbour its piece, and returns theirs ({@code MPI_Neighbor_alltoallv}). */
    default <A> Pieces<A> neighborAllToAllV(Pieces<A> pieces) {
        return InferredCounts.allToAllV(communicator(), Peers.NEIGHBORS, pieces);
    }

    /** Exchanges buffers of any types with the neighbours ({@code MPI_Neighbor_alltoallw}). */
    default void neighborAllToAllW(List<? extends Buf<?>> pieces, List<? extends Buf<?>> received) {
        NeighborOrder.mixed(Form.BLOCKING, communicator(), pieces, received);
    }

    private Communicator communicator() {
        return (Communicator) this;
    }
}
