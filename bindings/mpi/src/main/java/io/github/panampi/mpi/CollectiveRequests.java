package io.github.panampi.mpi;

import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.internal.collective.AllGatherV;
import io.github.panampi.mpi.internal.collective.AllToAllV;
import io.github.panampi.mpi.internal.collective.AllToAllW;
import io.github.panampi.mpi.internal.collective.Broadcast;
import io.github.panampi.mpi.internal.collective.EqualExchange;
import io.github.panampi.mpi.internal.collective.Form;
import io.github.panampi.mpi.internal.collective.Gather;
import io.github.panampi.mpi.internal.collective.NeighborOrder;
import io.github.panampi.mpi.internal.collective.Peers;
import io.github.panampi.mpi.internal.collective.PieceLayout;
import io.github.panampi.mpi.internal.collective.Reduce;
import io.github.panampi.mpi.internal.collective.ReductionKind;
import io.github.panampi.mpi.internal.collective.Scatter;
import io.github.panampi.mpi.internal.comm.CommRequests;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.op.ReductionOp;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The collective operations as requests, from {@link Collectives#nonblocking} or {@link Collectives#persistent}. Each
 * takes the arguments of the blocking operation of its name.
 *
 * {@snippet :
 * Request sum = world.nonblocking().allReduce(data, result, Op.SUM);
 * computeSomethingElse();
 * sum.await();
 * }
 *
 * <p>Every rank must use the same form, and start the operations in the same order. They cannot be cancelled.
 *
 * @param <R> the kind of request
 */
public final class CollectiveRequests<R extends Request> {
    private final Communicator comm;
    private final Supplier<Form<R>> forms;

    CollectiveRequests(Communicator comm, Supplier<Form<R>> forms) {
        this.comm = comm;
        this.forms = forms;
    }

    /** As {@link Collectives#barrier} ({@code MPI_Ibarrier}, {@code MPI_Barrier_init}). */
    public R barrier() {
        return make(form -> Broadcast.barrier(form, comm));
    }

    /** As {@link Collectives#broadcast} ({@code MPI_Ibcast}, {@code MPI_Bcast_init}). */
    public R broadcast(Buf<?> data, int root) {
        return make(form -> Broadcast.broadcast(form, comm, data, root));
    }

    /** As {@link Collectives#gather} ({@code MPI_Igather}, {@code MPI_Gather_init}). */
    public R gather(Buf<?> piece, @Nullable Buf<?> pieces, int root) {
        return make(form -> Gather.equal(form, comm, piece, pieces, root));
    }

    /** As {@link Collectives#gatherInPlace} ({@code MPI_Igather}, {@code MPI_Gather_init}). */
    public R gatherInPlace(Buf<?> data, int root) {
        return make(form -> Gather.equalInPlace(form, comm, data, root));
    }

    /** As {@link Collectives#allGather} ({@code MPI_Iallgather}, {@code MPI_Allgather_init}). */
    public R allGather(Buf<?> piece, Buf<?> pieces) {
        return make(form -> EqualExchange.ALL_GATHER.run(form, comm, Peers.ALL, Region.of(piece), pieces));
    }

    /** As {@link Collectives#allGatherInPlace} ({@code MPI_Iallgather}, {@code MPI_Allgather_init}). */
    public R allGatherInPlace(Buf<?> pieces) {
        return make(form -> EqualExchange.ALL_GATHER.run(form, comm, Peers.ALL, null, pieces));
    }

    /** As {@link Collectives#scatter} ({@code MPI_Iscatter}, {@code MPI_Scatter_init}). */
    public R scatter(@Nullable Buf<?> pieces, Buf<?> piece, int root) {
        return make(form -> Scatter.equal(form, comm, pieces, piece, root));
    }

    /** As {@link Collectives#scatterInPlace} ({@code MPI_Iscatter}, {@code MPI_Scatter_init}). */
    public R scatterInPlace(Buf<?> data, int root) {
        return make(form -> Scatter.equalInPlace(form, comm, data, root));
    }

    /** As {@link Collectives#allToAll} ({@code MPI_Ialltoall}, {@code MPI_Alltoall_init}). */
    public R allToAll(Buf<?> pieces, Buf<?> received) {
        return make(form -> EqualExchange.ALL_TO_ALL.run(form, comm, Peers.ALL, Region.of(pieces), received));
    }

    /** As {@link Collectives#allToAllInPlace} ({@code MPI_Ialltoall}, {@code MPI_Alltoall_init}). */
    public R allToAllInPlace(Buf<?> pieces) {
        return make(form -> EqualExchange.ALL_TO_ALL.run(form, comm, Peers.ALL, null, pieces));
    }

    /** As {@link VaryingCollectives#gatherV} ({@code MPI_Igatherv}, {@code MPI_Gatherv_init}). */
    public R gatherV(Buf<?> piece, @Nullable Pieces<?> pieces, int root) {
        return make(form -> Gather.varying(form, comm, piece, (PieceLayout<?>) pieces, root));
    }

    /** As {@link VaryingCollectives#gatherVInPlace} ({@code MPI_Igatherv}, {@code MPI_Gatherv_init}). */
    public R gatherVInPlace(Pieces<?> pieces) {
        return make(form -> Gather.varyingInPlace(form, comm, (PieceLayout<?>) pieces));
    }

    /** As {@link VaryingCollectives#allGatherV} ({@code MPI_Iallgatherv}, {@code MPI_Allgatherv_init}). */
    public R allGatherV(Buf<?> piece, Pieces<?> pieces) {
        return make(form -> AllGatherV.varying(form, comm, Peers.ALL, Region.of(piece), (PieceLayout<?>) pieces));
    }

    /** As {@link VaryingCollectives#allGatherVInPlace} ({@code MPI_Iallgatherv}, {@code MPI_Allgatherv_init}). */
    public R allGatherVInPlace(Pieces<?> pieces) {
        return make(form -> AllGatherV.varying(form, comm, Peers.ALL, null, (PieceLayout<?>) pieces));
    }

    /** As {@link VaryingCollectives#scatterV} ({@code MPI_Iscatterv}, {@code MPI_Scatterv_init}). */
    public R scatterV(@Nullable Pieces<?> pieces, Buf<?> piece, int root) {
        return make(form -> Scatter.varying(form, comm, (PieceLayout<?>) pieces, piece, root));
    }

    /** As {@link VaryingCollectives#scatterVInPlace} ({@code MPI_Iscatterv}, {@code MPI_Scatterv_init}). */
    public R scatterVInPlace(Pieces<?> pieces) {
        return make(form -> Scatter.varyingInPlace(form, comm, (PieceLayout<?>) pieces));
    }

    /** As {@link VaryingCollectives#allToAllV} ({@code MPI_Ialltoallv}, {@code MPI_Alltoallv_init}). */
    public R allToAllV(Pieces<?> pieces, Pieces<?> received) {
        return make(form -> AllToAllV.varying(
                form, comm, Peers.ALL, (PieceLayout<?>) Objects.requireNonNull(pieces), (PieceLayout<?>) received));
    }

    /** As {@link VaryingCollectives#allToAllVInPlace} ({@code MPI_Ialltoallv}, {@code MPI_Alltoallv_init}). */
    public R allToAllVInPlace(Pieces<?> pieces) {
        return make(form -> AllToAllV.varying(form, comm, Peers.ALL, null, (PieceLayout<?>) pieces));
    }

    /** As {@link VaryingCollectives#allToAllW} ({@code MPI_Ialltoallw}, {@code MPI_Alltoallw_init}). */
    public R allToAllW(List<? extends Buf<?>> pieces, List<? extends Buf<?>> received) {
        return make(form -> AllToAllW.exchange(form, comm, Peers.ALL, Objects.requireNonNull(pieces), received));
    }

    /** As {@link VaryingCollectives#allToAllWInPlace} ({@code MPI_Ialltoallw}, {@code MPI_Alltoallw_init}). */
    public R allToAllWInPlace(List<? extends Buf<?>> pieces) {
        return make(form -> AllToAllW.exchange(form, comm, Peers.ALL, null, pieces));
    }

    /**
     * As {@link NeighborCollectives#neighborAllGather} ({@code MPI_Ineighbor_allgather},
     * {@code MPI_Neighbor_allgather_init}).
     */
    public R neighborAllGather(Buf<?> piece, Buf<?> pieces) {
        return make(form -> EqualExchange.ALL_GATHER.run(form, comm, Peers.NEIGHBORS, Region.of(piece), pieces));
    }

    /**
     * As {@link NeighborCollectives#neighborAllGatherV} ({@code MPI_Ineighbor_allgatherv},
     * {@code MPI_Neighbor_allgatherv_init}).
     */
    public R neighborAllGatherV(Buf<?> piece, Pieces<?> pieces) {
        return make(form -> AllGatherV.varying(form, comm, Peers.NEIGHBORS, Region.of(piece), (PieceLayout<?>) pieces));
    }

    /**
     * As {@link NeighborCollectives#neighborAllToAll} ({@code MPI_Ineighbor_alltoall},
     * {@code MPI_Neighbor_alltoall_init}).
     */
    public R neighborAllToAll(Buf<?> pieces, Buf<?> received) {
        return make(form -> NeighborOrder.equal(form, comm, pieces, received));
    }

    /**
     * As {@link NeighborCollectives#neighborAllToAllV} ({@code MPI_Ineighbor_alltoallv},
     * {@code MPI_Neighbor_alltoallv_init}).
     */
    public R neighborAllToAllV(Pieces<?> pieces, Pieces<?> received) {
        return make(form -> NeighborOrder.varying(form, comm, (PieceLayout<?>) pieces, (PieceLayout<?>) received));
    }

    /**
     * As {@link NeighborCollectives#neighborAllToAllW} ({@code MPI_Ineighbor_alltoallw},
     * {@code MPI_Neighbor_alltoallw_init}).
     */
    public R neighborAllToAllW(List<? extends Buf<?>> pieces, List<? extends Buf<?>> received) {
        return make(form -> NeighborOrder.mixed(form, comm, pieces, received));
    }

    /** As {@link Reductions#allReduce} ({@code MPI_Iallreduce}, {@code MPI_Allreduce_init}). */
    public R allReduce(Buf<?> data, Buf<?> result, Op op) {
        return make(form -> Reduce.toEach(form, comm, ReductionKind.TO_ALL, data, Region.of(result), (ReductionOp) op));
    }

    /** As {@link Reductions#allReduceInPlace} ({@code MPI_Iallreduce}, {@code MPI_Allreduce_init}). */
    public R allReduceInPlace(Buf<?> data, Op op) {
        return make(form -> Reduce.toEach(form, comm, ReductionKind.TO_ALL, data, null, (ReductionOp) op));
    }

    /** As {@link Reductions#reduce} ({@code MPI_Ireduce}, {@code MPI_Reduce_init}). */
    public R reduce(Buf<?> data, @Nullable Buf<?> result, Op op, int root) {
        return make(form -> Reduce.toRoot(form, comm, data, result, (ReductionOp) op, root));
    }

    /** As {@link Reductions#reduceInPlace} ({@code MPI_Ireduce}, {@code MPI_Reduce_init}). */
    public R reduceInPlace(Buf<?> data, Op op, int root) {
        return make(form -> Reduce.toRootInPlace(form, comm, data, (ReductionOp) op, root));
    }

    /** As {@link Reductions#scan} ({@code MPI_Iscan}, {@code MPI_Scan_init}). */
    public R scan(Buf<?> data, Buf<?> result, Op op) {
        return make(form -> Reduce.toEach(form, comm, ReductionKind.SCAN, data, Region.of(result), (ReductionOp) op));
    }

    /** As {@link Reductions#scanInPlace} ({@code MPI_Iscan}, {@code MPI_Scan_init}). */
    public R scanInPlace(Buf<?> data, Op op) {
        return make(form -> Reduce.toEach(form, comm, ReductionKind.SCAN, data, null, (ReductionOp) op));
    }

    /** As {@link Reductions#exclusiveScan} ({@code MPI_Iexscan}, {@code MPI_Exscan_init}). */
    public R exclusiveScan(Buf<?> data, Buf<?> result, Op op) {
        return make(form ->
                Reduce.toEach(form, comm, ReductionKind.EXCLUSIVE_SCAN, data, Region.of(result), (ReductionOp) op));
    }

    /** As {@link Reductions#exclusiveScanInPlace} ({@code MPI_Iexscan}, {@code MPI_Exscan_init}). */
    public R exclusiveScanInPlace(Buf<?> data, Op op) {
        return make(form -> Reduce.toEach(form, comm, ReductionKind.EXCLUSIVE_SCAN, data, null, (ReductionOp) op));
    }

    /**
     * As {@link Reductions#reduceScatter} ({@code MPI_Ireduce_scatter_block}, {@code MPI_Reduce_scatter_block_init}).
     */
    public R reduceScatter(Buf<?> pieces, Buf<?> result, Op op) {
        return make(form -> Reduce.scatter(form, comm, pieces, Region.of(result), (ReductionOp) op));
    }

    /**
     * As {@link Reductions#reduceScatterInPlace} ({@code MPI_Ireduce_scatter_block},
     * {@code MPI_Reduce_scatter_block_init}).
     */
    public R reduceScatterInPlace(Buf<?> pieces, Op op) {
        return make(form -> Reduce.scatter(form, comm, pieces, null, (ReductionOp) op));
    }

    /** As {@link Reductions#reduceScatterV} ({@code MPI_Ireduce_scatter}, {@code MPI_Reduce_scatter_init}). */
    public R reduceScatterV(Pieces<?> pieces, Buf<?> result, Op op) {
        return make(form ->
                Reduce.scatterVarying(form, comm, (PieceLayout<?>) pieces, Region.of(result), (ReductionOp) op));
    }

    /** As {@link Reductions#reduceScatterVInPlace} ({@code MPI_Ireduce_scatter}, {@code MPI_Reduce_scatter_init}). */
    public R reduceScatterVInPlace(Pieces<?> pieces, Op op) {
        return make(form -> Reduce.scatterVarying(form, comm, (PieceLayout<?>) pieces, null, (ReductionOp) op));
    }

    private R make(Function<Form<R>, R> operation) {
        CommRequests.awaitDuplication(comm);
        return CommRequests.add(comm, operation.apply(forms.get()));
    }
}
