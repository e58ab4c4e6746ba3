package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Pieces;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** The collective operations of a {@link Comm} along the edges of its topology. */
abstract class Neighborhoods extends Exchanges {
    private record Degrees(int in, int out) {}

    private @Nullable Degrees degrees;

    Neighborhoods(Errors errors) {
        super(errors);
    }

    /** Gives each neighbour this rank's piece ({@code MPI_Neighbor_allgather}). */
    public void neighborAllGather(
            Object sendbuf, int sendcount, Datatype sendtype, Object recvbuf, int recvcount, Datatype recvtype)
            throws MPIException {
        errors.run(() -> {
            Buf<?> whole = recvtype.view(recvbuf, (long) recvcount * degrees().in());
            typed().neighborAllGather(sendtype.apart(sendbuf, sendcount, whole), whole);
        });
    }

    /** Starts a {@link #neighborAllGather(Object, int, Datatype, Object, int, Datatype)} ({@code MPI_Ineighbor_allgather}). */
    public Request iNeighborAllGather(
            Buffer sendbuf, int sendcount, Datatype sendtype, Buffer recvbuf, int recvcount, Datatype recvtype)
            throws MPIException {
        return start(() -> {
            Buf<?> whole = recvtype.view(recvbuf, (long) recvcount * degrees().in());
            return later().neighborAllGather(sendtype.apart(sendbuf, sendcount, whole), whole);
        });
    }

    /** Gives each neighbour this rank's piece, of any size ({@code MPI_Neighbor_allgatherv}). */
    public void neighborAllGatherv(
            Object sendbuf,
            int sendcount,
            Datatype sendtype,
            Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype)
            throws MPIException {
        errors.run(() -> {
            Pieces<?> pieces = recvtype.views()
                    .pieces(recvbuf, recvcount, displs, degrees().in());
            typed().neighborAllGatherV(sendtype.apart(sendbuf, sendcount, pieces.buffer()), pieces);
        });
    }

    /** Starts a {@link #neighborAllGatherv(Object, int, Datatype, Object, int[], int[], Datatype)} ({@code MPI_Ineighbor_allgatherv}). */
    public Request iNeighborAllGatherv(
            Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            Buffer recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype)
            throws MPIException {
        return start(() -> {
            Pieces<?> pieces = recvtype.views()
                    .pieces(recvbuf, recvcount, displs, degrees().in());
            return later().neighborAllGatherV(sendtype.apart(sendbuf, sendcount, pieces.buffer()), pieces);
        });
    }

    /** Gives each neighbour a piece of its own ({@code MPI_Neighbor_alltoall}). */
    public void neighborAllToAll(
            Object sendbuf, int sendcount, Datatype sendtype, Object recvbuf, int recvcount, Datatype recvtype)
            throws MPIException {
        errors.run(() -> {
            Buf<?> whole = recvtype.view(recvbuf, (long) recvcount * degrees().in());
            typed().neighborAllToAll(
                            sendtype.apart(sendbuf, (long) sendcount * degrees().out(), whole), whole);
        });
    }

    /** Starts a {@link #neighborAllToAll(Object, int, Datatype, Object, int, Datatype)} ({@code MPI_Ineighbor_alltoall}). */
    public Request iNeighborAllToAll(
            Buffer sendbuf, int sendcount, Datatype sendtype, Buffer recvbuf, int recvcount, Datatype recvtype)
            throws MPIException {
        return start(() -> {
            Buf<?> whole = recvtype.view(recvbuf, (long) recvcount * degrees().in());
            return later().neighborAllToAll(
                            sendtype.apart(sendbuf, (long) sendcount * degrees().out(), whole), whole);
        });
    }

    /** Gives each neighbour a piece of its own, of any size ({@code MPI_Neighbor_alltoallv}). */
    public void neighborAllToAllv(
            Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        errors.run(() -> {
            Pieces<?> sent = sendtype.views()
                    .pieces(sendbuf, sendcount, sdispls, degrees().out());
            Pieces<?> received = recvtype.views()
                    .pieces(recvbuf, recvcount, rdispls, degrees().in());
            typed().neighborAllToAllV(Copies.apart(sent, sendtype, received.buffer()), received);
        });
    }

    /** Starts a {@link #neighborAllToAllv(Object, int[], int[], Datatype, Object, int[], int[], Datatype)} ({@code MPI_Ineighbor_alltoallv}). */
    public Request iNeighborAllToAllv(
            Buffer sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            Buffer recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype)
            throws MPIException {
        return start(() -> {
            Pieces<?> sent = sendtype.views()
                    .pieces(sendbuf, sendcount, sdispls, degrees().out());
            Pieces<?> received = recvtype.views()
                    .pieces(recvbuf, recvcount, rdispls, degrees().in());
            return later().neighborAllToAllV(Copies.apart(sent, sendtype, received.buffer()), received);
        });
    }

    private Degrees degrees() throws MPIException {
        if (degrees == null) {
            var comm = typed();
            degrees = switch (comm.topology()) {
                case GRID -> both(2 * comm.grid().dimensions().length);
                case GRAPH -> both(comm.graph().neighborsOf(comm.rank()).length);
                case DIST_GRAPH ->
                    new Degrees(
                            comm.distGraph().sources().ranks().size(),
                            comm.distGraph().destinations().ranks().size());
                case NONE ->
                    throw errors.raise(MPI.ERR_TOPOLOGY, "A communicator without a topology has no neighbours");
            };
        }
        return degrees;
    }

    private static Degrees both(int degree) {
        return new Degrees(degree, degree);
    }
}
