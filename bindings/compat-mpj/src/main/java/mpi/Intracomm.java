package mpi;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import mpjbuf.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * A communicator of one group, with the collective operations. What only the root uses is ignored on the other ranks.
 * Displacements count items of the datatype, from the offset. One array may both send and receive.
 */
public class Intracomm extends Comm {
    Intracomm(io.github.panampi.mpi.@Nullable Comm typed) {
        super(typed);
    }

    @Override
    public Object clone() {
        return new Intracomm(duplicate());
    }

    /** Returns the ranks of the same color in the order of their keys, or null for {@link MPI#UNDEFINED} ({@code MPI_Comm_split}). */
    public @Nullable Intracomm Split(int color, int key) {
        OptionalInt chosen = color == MPI.UNDEFINED ? OptionalInt.empty() : OptionalInt.of(color);
        return Errors.get(() -> typed().split(chosen, key).map(Intracomm::new)).orElse(null);
    }

    /**
     * Returns a communicator of some ranks, and null to the others, who need not call ({@code MPI_Comm_create_group}). One
     * thread of a process at a time may call it.
     */
    public @Nullable Intracomm Create(Group group) {
        if (Group.Difference(group, Group()).Size() > 0) {
            throw Errors.refuse("The group has members that are not in the communicator");
        }
        if (group.Rank() == MPI.UNDEFINED) {
            return null;
        }
        return Errors.get(() -> {
            try (var members = group.typed()) {
                // Open MPI does this with ordinary messages, which a wildcard receive on this communicator would take.
                return new Intracomm(Session.parcels().createAmong(members, ObjectPost.SPARE_TAG));
            }
        });
    }

    /** Lays the ranks out as a grid, and returns null to those that it has no place for ({@code MPI_Cart_create}). */
    public @Nullable Cartcomm Create_cart(int[] dims, boolean[] periods, boolean reorder) {
        boolean[] wraps = Cartcomm.leading(periods, dims.length);
        return Errors.get(() -> typed().createGrid(dims, wraps, reorder).map(Cartcomm::new))
                .orElse(null);
    }

    /**
     * Lays the ranks out as a graph, and returns null to those that it has no place for ({@code MPI_Graph_create}).
     *
     * @param index for each node, where its neighbours end in {@code edges}
     */
    public @Nullable Graphcomm Create_graph(int[] index, int[] edges, boolean reorder) {
        int[][] neighbours = Graphcomm.neighbours(index, edges);
        return Errors.get(() -> typed().createGraph(neighbours, reorder).map(Graphcomm::new))
                .orElse(null);
    }

    /** Returns once every rank has called it ({@code MPI_Barrier}). */
    public void Barrier() {
        Errors.run(() -> typed().barrier());
    }

    /** Copies the root's items to every other rank ({@code MPI_Bcast}). */
    public void Bcast(@Nullable Object buf, int offset, int count, Datatype datatype, int root) {
        Buffer packed = Packing.asPacked(buf, datatype);
        if (packed == null) {
            Errors.run(() -> new Movement(this).broadcast(Slice.of(buf, offset, count, datatype), root));
        } else {
            Errors.run(() -> new Movement(this).broadcast(packed, root));
        }
    }

    /** Collects every rank's piece on the root ({@code MPI_Gather}). */
    public void Gather(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype,
            int root) {
        Slice sent = Slice.of(sendbuf, sendoffset, sendcount, sendtype);
        Slice received = Rank() == root ? oneEach(recvbuf, recvoffset, recvcount, recvtype) : null;
        Errors.run(() -> new Movement(this).gather(sent, received, root));
    }

    /** Collects pieces of different sizes on the root ({@code MPI_Gatherv}). */
    public void Gatherv(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int @Nullable [] recvcounts,
            int @Nullable [] rdispls,
            Datatype recvtype,
            int root) {
        Slice sent = Slice.of(sendbuf, sendoffset, sendcount, sendtype);
        List<Slice> received =
                Rank() == root ? Slice.pieces(recvbuf, recvoffset, recvcounts, rdispls, recvtype, Size()) : null;
        Errors.run(() -> new Movement(this).gather(sent, received, root));
    }

    /** Gives every rank its piece of the root's buffer ({@code MPI_Scatter}). */
    public void Scatter(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype,
            int root) {
        Slice sent = Rank() == root ? oneEach(sendbuf, sendoffset, sendcount, sendtype) : null;
        Slice received = Slice.of(recvbuf, recvoffset, recvcount, recvtype);
        Errors.run(() -> new Movement(this).scatter(sent, received, root));
    }

    /** Gives the ranks pieces of different sizes ({@code MPI_Scatterv}). */
    public void Scatterv(
            @Nullable Object sendbuf,
            int sendoffset,
            int @Nullable [] sendcounts,
            int @Nullable [] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype,
            int root) {
        List<Slice> sent =
                Rank() == root ? Slice.pieces(sendbuf, sendoffset, sendcounts, sdispls, sendtype, Size()) : null;
        Slice received = Slice.of(recvbuf, recvoffset, recvcount, recvtype);
        Errors.run(() -> new Movement(this).scatter(sent, received, root));
    }

    /** Collects every rank's piece on every rank ({@code MPI_Allgather}). */
    public void Allgather(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype) {
        Slice sent = Slice.of(sendbuf, sendoffset, sendcount, sendtype);
        Slice received = oneEach(recvbuf, recvoffset, recvcount, recvtype);
        Errors.run(() -> new Movement(this).allGather(sent, received));
    }

    /** Collects pieces of different sizes on every rank ({@code MPI_Allgatherv}). */
    public void Allgatherv(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype) {
        Slice sent = Slice.of(sendbuf, sendoffset, sendcount, sendtype);
        List<Slice> received = Slice.pieces(recvbuf, recvoffset, recvcounts, rdispls, recvtype, Size());
        Errors.run(() -> new Movement(this).allGather(sent, received));
    }

    /** Sends a piece to each rank, and receives one from each ({@code MPI_Alltoall}). */
    public void Alltoall(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype) {
        Slice sent = oneEach(sendbuf, sendoffset, sendcount, sendtype);
        Slice received = oneEach(recvbuf, recvoffset, recvcount, recvtype);
        Errors.run(() -> new Movement(this).allToAll(sent, received));
    }

    /** Exchanges pieces of different sizes among all ranks ({@code MPI_Alltoallv}). */
    public void Alltoallv(
            @Nullable Object sendbuf,
            int sendoffset,
            int[] sendcounts,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvoffset,
            int[] recvcounts,
            int[] rdispls,
            Datatype recvtype) {
        List<Slice> sent = Slice.pieces(sendbuf, sendoffset, sendcounts, sdispls, sendtype, Size());
        List<Slice> received = Slice.pieces(recvbuf, recvoffset, recvcounts, rdispls, recvtype, Size());
        Errors.run(() -> new Movement(this).allToAll(sent, received));
    }

    private Slice oneEach(@Nullable Object buf, int offset, int count, Datatype datatype) {
        return Slice.of(buf, offset, count < 0 ? count : (long) count * Size(), datatype);
    }

    /** Gives the root the combination of all ranks' items ({@code MPI_Reduce}). */
    public void Reduce(
            @Nullable Object sendbuf,
            int sendoffset,
            @Nullable Object recvbuf,
            int recvoffset,
            int count,
            Datatype datatype,
            Op op,
            int root) {
        Reduction reduction = new Reduction(this, Slice.of(sendbuf, sendoffset, count, datatype), datatype, op);
        Slice result = Rank() == root ? Slice.of(recvbuf, recvoffset, count, datatype) : null;
        Errors.run(() -> reduction.toRoot(result, root));
    }

    /** Gives every rank the combination of all ranks' items ({@code MPI_Allreduce}). */
    public void Allreduce(
            @Nullable Object sendbuf,
            int sendoffset,
            @Nullable Object recvbuf,
            int recvoffset,
            int count,
            Datatype datatype,
            Op op) {
        Reduction reduction = new Reduction(this, Slice.of(sendbuf, sendoffset, count, datatype), datatype, op);
        Errors.run(() -> reduction.toAll(Slice.of(recvbuf, recvoffset, count, datatype)));
    }

    /** Gives each rank the combination of the lower ranks' items and its own ({@code MPI_Scan}). */
    public void Scan(
            @Nullable Object sendbuf,
            int sendoffset,
            @Nullable Object recvbuf,
            int recvoffset,
            int count,
            Datatype datatype,
            Op op) {
        Reduction reduction = new Reduction(this, Slice.of(sendbuf, sendoffset, count, datatype), datatype, op);
        Errors.run(() -> reduction.scan(Slice.of(recvbuf, recvoffset, count, datatype)));
    }

    /** Combines all ranks' items, and gives each rank the next so many of them ({@code MPI_Reduce_scatter}). */
    public void Reduce_scatter(
            @Nullable Object sendbuf,
            int sendoffset,
            @Nullable Object recvbuf,
            int recvoffset,
            int[] recvcounts,
            Datatype datatype,
            Op op) {
        int[] counts = Arrays.copyOf(Slice.oneEach("counts", recvcounts, Size()), Size());
        if (Arrays.stream(counts).anyMatch(count -> count < 0)) {
            throw Errors.refuse("One of the counts " + Arrays.toString(counts) + " is negative");
        }
        Slice all = Slice.of(
                sendbuf, sendoffset, Arrays.stream(counts).asLongStream().sum(), datatype);
        Slice result = Slice.of(recvbuf, recvoffset, counts[Rank()], datatype);
        Errors.run(() -> new Reduction(this, all, datatype, op).scatter(counts, result));
    }
}
