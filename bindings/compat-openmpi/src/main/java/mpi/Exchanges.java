package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Pieces;
import java.nio.Buffer;

/** The collective operations of a {@link Comm} in which every rank sends to all, or to its neighbours. */
abstract class Exchanges extends Rooted {
    Exchanges(Errors errors) {
        super(errors);
    }

    /** Waits until all ranks have called it ({@code MPI_Barrier}). */
    public void barrier() throws MPIException {
        try {
            typed().barrier();
        } catch (RuntimeException e) {
            throw errors.translate(e);
        }
    }

    /** Starts a {@link #barrier} ({@code MPI_Ibarrier}). */
    public Request iBarrier() throws MPIException {
        return start(() -> later().barrier());
    }

    /** Gives every rank this rank's piece ({@code MPI_Allgather}). */
    public void allGather(
            Object sendbuf, int sendcount, Datatype sendtype, Object recvbuf, int recvcount, Datatype recvtype)
            throws MPIException {
        errors.run(() -> {
            Buf<?> whole = recvtype.view(recvbuf, (long) recvcount * peers());
            typed().allGather(filling(sendtype.apart(sendbuf, sendcount, whole), sendtype, whole, recvtype), whole);
        });
    }

    /** Starts a {@link #allGather(Object, int, Datatype, Object, int, Datatype)} ({@code MPI_Iallgather}). */
    public Request iAllGather(
            Buffer sendbuf, int sendcount, Datatype sendtype, Buffer recvbuf, int recvcount, Datatype recvtype)
            throws MPIException {
        return start(() -> {
            Buf<?> whole = recvtype.view(recvbuf, (long) recvcount * peers());
            return later().allGather(
                            filling(sendtype.apart(sendbuf, sendcount, whole), sendtype, whole, recvtype), whole);
        });
    }

    /** Gathers on all ranks in place ({@code MPI_Allgather}). */
    public void allGather(Object buf, int count, Datatype type) throws MPIException {
        errors.run(() -> typed().allGatherInPlace(type.view(buf, (long) count * peers())));
    }

    /** Starts a {@link #allGather(Object, int, Datatype)} ({@code MPI_Iallgather}). */
    public Request iAllGather(Buffer buf, int count, Datatype type) throws MPIException {
        return start(() -> later().allGatherInPlace(type.view(buf, (long) count * peers())));
    }

    /** Gives every rank this rank's piece, of any size ({@code MPI_Allgatherv}). */
    public void allGatherv(
            Object sendbuf,
            int sendcount,
            Datatype sendtype,
            Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype)
            throws MPIException {
        errors.run(() -> {
            Pieces<?> pieces = recvtype.views().pieces(recvbuf, recvcount, displs, peers());
            typed().allGatherV(
                            filling(sendtype.apart(sendbuf, sendcount, pieces.buffer()), sendtype, pieces, recvtype),
                            pieces);
        });
    }

    /** Starts a {@link #allGatherv(Object, int, Datatype, Object, int[], int[], Datatype)} ({@code MPI_Iallgatherv}). */
    public Request iAllGatherv(
            Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            Buffer recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype)
            throws MPIException {
        return start(() -> {
            Pieces<?> pieces = recvtype.views().pieces(recvbuf, recvcount, displs, peers());
            return later().allGatherV(
                            filling(sendtype.apart(sendbuf, sendcount, pieces.buffer()), sendtype, pieces, recvtype),
                            pieces);
        });
    }

    /** Gathers pieces of any sizes on all ranks in place ({@code MPI_Allgatherv}). */
    public void allGatherv(Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype) throws MPIException {
        errors.run(() -> typed().allGatherVInPlace(recvtype.views().pieces(recvbuf, recvcount, displs, peers())));
    }

    /** Starts a {@link #allGatherv(Object, int[], int[], Datatype)} ({@code MPI_Iallgatherv}). */
    public Request iAllGatherv(Buffer recvbuf, int[] recvcount, int[] displs, Datatype recvtype) throws MPIException {
        return start(() -> later().allGatherVInPlace(recvtype.views().pieces(recvbuf, recvcount, displs, peers())));
    }

    /** Gives every rank a piece of its own ({@code MPI_Alltoall}). */
    public void allToAll(
            Object sendbuf, int sendcount, Datatype sendtype, Object recvbuf, int recvcount, Datatype recvtype)
            throws MPIException {
        errors.run(() -> {
            Buf<?> whole = recvtype.view(recvbuf, (long) recvcount * peers());
            typed().allToAll(
                            new OwnPiece(sendtype.apart(sendbuf, (long) sendcount * peers(), whole), sendtype)
                                    .as(whole, recvtype),
                            whole);
        });
    }

    /** Starts a {@link #allToAll(Object, int, Datatype, Object, int, Datatype)} ({@code MPI_Ialltoall}). */
    public Request iAllToAll(
            Buffer sendbuf, int sendcount, Datatype sendtype, Buffer recvbuf, int recvcount, Datatype recvtype)
            throws MPIException {
        return start(() -> {
            Buf<?> whole = recvtype.view(recvbuf, (long) recvcount * peers());
            return later().allToAll(
                            new OwnPiece(sendtype.apart(sendbuf, (long) sendcount * peers(), whole), sendtype)
                                    .as(whole, recvtype),
                            whole);
        });
    }

    /** Gives every rank a piece of its own, of any size ({@code MPI_Alltoallv}). */
    public void allToAllv(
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
            Pieces<?> sent = sendtype.views().pieces(sendbuf, sendcount, sdispls, peers());
            Pieces<?> received = recvtype.views().pieces(recvbuf, recvcount, rdispls, peers());
            typed().allToAllV(Copies.apart(sent, sendtype, received.buffer()), received);
        });
    }

    /** Starts a {@link #allToAllv(Object, int[], int[], Datatype, Object, int[], int[], Datatype)} ({@code MPI_Ialltoallv}). */
    public Request iAllToAllv(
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
            Pieces<?> sent = sendtype.views().pieces(sendbuf, sendcount, sdispls, peers());
            Pieces<?> received = recvtype.views().pieces(recvbuf, recvcount, rdispls, peers());
            return later().allToAllV(Copies.apart(sent, sendtype, received.buffer()), received);
        });
    }

    /** Gives every rank a piece with its own datatype, at a displacement in bytes ({@code MPI_Alltoallw}). */
    public void allToAllw(
            Object sendBuf,
            int[] sendCount,
            int[] sDispls,
            Datatype[] sendTypes,
            Object recvBuf,
            int[] recvCount,
            int[] rDispls,
            Datatype[] recvTypes)
            throws MPIException {
        errors.run(() -> typed().allToAllW(
                        Views.mixed(sendBuf, sendCount, sDispls, sendTypes, peers()),
                        Views.mixed(recvBuf, recvCount, rDispls, recvTypes, peers())));
    }

    /** Starts a {@link #allToAllw(Object, int[], int[], Datatype[], Object, int[], int[], Datatype[])} ({@code MPI_Ialltoallw}). */
    public Request iAllToAllw(
            Buffer sendBuf,
            int[] sendCount,
            int[] sDispls,
            Datatype[] sendTypes,
            Buffer recvBuf,
            int[] recvCount,
            int[] rDispls,
            Datatype[] recvTypes)
            throws MPIException {
        return start(() -> later().allToAllW(
                        Views.mixed(sendBuf, sendCount, sDispls, sendTypes, peers()),
                        Views.mixed(recvBuf, recvCount, rDispls, recvTypes, peers())));
    }

    /** Is the form of {@code allToAllw} that classes compiled against Open MPI 4 call. */
    public void allToAllw(
            Buffer sendBuf,
            int[] sendCount,
            int[] sDispls,
            Datatype[] sendTypes,
            Buffer recvBuf,
            int[] recvCount,
            int[] rDispls,
            Datatype[] recvTypes)
            throws MPIException {
        allToAllw((Object) sendBuf, sendCount, sDispls, sendTypes, recvBuf, recvCount, rDispls, recvTypes);
    }

    /** Returns a piece that fills its place, as every other rank expects of it. */
    private Buf<?> filling(Buf<?> piece, Datatype type, Buf<?> whole, Datatype wholeType) throws MPIException {
        return hasOwnPiece() ? new OwnPiece(piece, type).paddedTo(ownPlace(whole), wholeType) : piece;
    }

    private Buf<?> filling(Buf<?> piece, Datatype type, Pieces<?> places, Datatype placeType) throws MPIException {
        return hasOwnPiece() ? new OwnPiece(piece, type).paddedTo(places.get(typed().rank()), placeType) : piece;
    }
}
