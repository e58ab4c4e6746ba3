package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Pieces;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** The collective operations of a {@link Comm} that have a root. Arguments that a rank has no use for may be null. */
abstract class Rooted extends PointToPoint {
    Rooted(Errors errors) {
        super(errors);
    }

    /** Gives every rank the root's data ({@code MPI_Bcast}). */
    public void bcast(Object buf, int count, Datatype type, int root) throws MPIException {
        try {
            typed().broadcast(type.view(buf, root == MPI.PROC_NULL ? 0 : count), root(root));
        } catch (RuntimeException e) {
            throw errors.translate(e);
        }
    }

    /** Starts a {@link #bcast(Object, int, Datatype, int)} ({@code MPI_Ibcast}). */
    public Request iBcast(Buffer buf, int count, Datatype type, int root) throws MPIException {
        return start(() -> later().broadcast(type.view(buf, root == MPI.PROC_NULL ? 0 : count), root(root)));
    }

    /** Collects a piece from each rank at the root ({@code MPI_Gather}). */
    public void gather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        errors.run(() -> {
            Buf<?> whole = whole(recvbuf, recvcount, recvtype, root);
            typed().gather(
                            gathered(given(sendbuf, sendcount, sendtype, root, whole), sendtype, whole, recvtype),
                            whole,
                            root(root));
        });
    }

    /** Starts a {@link #gather(Object, int, Datatype, Object, int, Datatype, int)} ({@code MPI_Igather}). */
    public Request iGather(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return start(() -> {
            Buf<?> whole = whole(recvbuf, recvcount, recvtype, root);
            return later().gather(
                            gathered(given(sendbuf, sendcount, sendtype, root, whole), sendtype, whole, recvtype),
                            whole,
                            root(root));
        });
    }

    /** Gathers in place: the root's buffer is the whole and holds its own piece already ({@code MPI_Gather}). */
    public void gather(Object buf, int count, Datatype type, int root) throws MPIException {
        errors.run(() -> typed().gatherInPlace(wholeOrPiece(buf, count, type, root), root(root)));
    }

    /** Starts a {@link #gather(Object, int, Datatype, int)} ({@code MPI_Igather}). */
    public Request iGather(Buffer buf, int count, Datatype type, int root) throws MPIException {
        return start(() -> later().gatherInPlace(wholeOrPiece(buf, count, type, root), root(root)));
    }

    /** Collects pieces of different sizes at the root ({@code MPI_Gatherv}). */
    public void gatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int @Nullable [] recvcount,
            int @Nullable [] displs,
            Datatype recvtype,
            int root)
            throws MPIException {
        errors.run(() -> {
            Pieces<?> pieces = pieces(recvbuf, recvcount, displs, recvtype, root);
            Buf<?> piece = given(sendbuf, sendcount, sendtype, root, pieces == null ? null : pieces.buffer());
            typed().gatherV(
                            asOwn(piece, sendtype, pieces, recvtype),
                            rooms(pieces, recvtype, piece, sendtype),
                            root(root));
        });
    }

    /** Starts a {@link #gatherv(Object, int, Datatype, Object, int[], int[], Datatype, int)} ({@code MPI_Igatherv}). */
    public Request iGatherv(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int @Nullable [] recvcount,
            int @Nullable [] displs,
            Datatype recvtype,
            int root)
            throws MPIException {
        return start(() -> {
            Pieces<?> pieces = pieces(recvbuf, recvcount, displs, recvtype, root);
            Buf<?> piece = given(sendbuf, sendcount, sendtype, root, pieces == null ? null : pieces.buffer());
            return later().gatherV(
                            asOwn(piece, sendtype, pieces, recvtype),
                            rooms(pieces, recvtype, piece, sendtype),
                            root(root));
        });
    }

    /** Is the root's side of a varying gather in place ({@code MPI_Gatherv}). */
    public void gatherv(Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype, int root)
            throws MPIException {
        errors.run(() -> typed().gatherVInPlace(ownPieces(recvbuf, recvcount, displs, recvtype, root)));
    }

    /** Starts a {@link #gatherv(Object, int[], int[], Datatype, int)} ({@code MPI_Igatherv}). */
    public Request iGatherv(Buffer recvbuf, int[] recvcount, int[] displs, Datatype recvtype, int root)
            throws MPIException {
        return start(() -> later().gatherVInPlace(ownPieces(recvbuf, recvcount, displs, recvtype, root)));
    }

    /** Is any other rank's side of a varying gather ({@code MPI_Gatherv}). */
    public void gatherv(Object sendbuf, int sendcount, Datatype sendtype, int root) throws MPIException {
        errors.run(() -> typed().gatherV(piece(sendbuf, sendcount, sendtype, root), null, root(root)));
    }

    /** Starts a {@link #gatherv(Object, int, Datatype, int)} ({@code MPI_Igatherv}). */
    public Request iGatherv(Buffer sendbuf, int sendcount, Datatype sendtype, int root) throws MPIException {
        return start(() -> later().gatherV(piece(sendbuf, sendcount, sendtype, root), null, root(root)));
    }

    /** Gives each rank a piece of the root's data ({@code MPI_Scatter}). */
    public void scatter(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        errors.run(() -> {
            Buf<?> whole = whole(sendbuf, sendcount, sendtype, root);
            Buf<?> piece = scattered(piece(recvbuf, recvcount, recvtype, root), recvtype, whole, sendtype);
            typed().scatter(whole == null ? null : Copies.apart(whole, sendtype, piece), piece, root(root));
        });
    }

    /** Starts a {@link #scatter(Object, int, Datatype, Object, int, Datatype, int)} ({@code MPI_Iscatter}). */
    public Request iScatter(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return start(() -> {
            Buf<?> whole = whole(sendbuf, sendcount, sendtype, root);
            Buf<?> piece = scattered(piece(recvbuf, recvcount, recvtype, root), recvtype, whole, sendtype);
            return later().scatter(whole == null ? null : Copies.apart(whole, sendtype, piece), piece, root(root));
        });
    }

    /** Scatters in place: the root's buffer is the whole and keeps its own piece ({@code MPI_Scatter}). */
    public void scatter(Object buf, int count, Datatype type, int root) throws MPIException {
        errors.run(() -> typed().scatterInPlace(wholeOrPiece(buf, count, type, root), root(root)));
    }

    /** Starts a {@link #scatter(Object, int, Datatype, int)} ({@code MPI_Iscatter}). */
    public Request iScatter(Buffer buf, int count, Datatype type, int root) throws MPIException {
        return start(() -> later().scatterInPlace(wholeOrPiece(buf, count, type, root), root(root)));
    }

    /** Gives the ranks pieces of different sizes ({@code MPI_Scatterv}). */
    public void scatterv(
            @Nullable Object sendbuf,
            int @Nullable [] sendcount,
            int @Nullable [] displs,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        errors.run(() -> {
            Pieces<?> pieces = pieces(sendbuf, sendcount, displs, sendtype, root);
            Buf<?> piece = scattered(piece(recvbuf, recvcount, recvtype, root), recvtype, pieces, sendtype);
            typed().scatterV(pieces == null ? null : Copies.apart(pieces, sendtype, piece), piece, root(root));
        });
    }

    /** Starts a {@link #scatterv(Object, int[], int[], Datatype, Object, int, Datatype, int)} ({@code MPI_Iscatterv}). */
    public Request iScatterv(
            @Nullable Buffer sendbuf,
            int @Nullable [] sendcount,
            int @Nullable [] displs,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            Datatype recvtype,
            int root)
            throws MPIException {
        return start(() -> {
            Pieces<?> pieces = pieces(sendbuf, sendcount, displs, sendtype, root);
            Buf<?> piece = scattered(piece(recvbuf, recvcount, recvtype, root), recvtype, pieces, sendtype);
            return later().scatterV(pieces == null ? null : Copies.apart(pieces, sendtype, piece), piece, root(root));
        });
    }

    /** Is the root's side of a varying scatter in place ({@code MPI_Scatterv}). */
    public void scatterv(Object sendbuf, int[] sendcount, int[] displs, Datatype sendtype, int root)
            throws MPIException {
        errors.run(() -> typed().scatterVInPlace(ownPieces(sendbuf, sendcount, displs, sendtype, root)));
    }

    /** Starts a {@link #scatterv(Object, int[], int[], Datatype, int)} ({@code MPI_Iscatterv}). */
    public Request iScatterv(Buffer sendbuf, int[] sendcount, int[] displs, Datatype sendtype, int root)
            throws MPIException {
        return start(() -> later().scatterVInPlace(ownPieces(sendbuf, sendcount, displs, sendtype, root)));
    }

    /** Is any other rank's side of a varying scatter ({@code MPI_Scatterv}). */
    public void scatterv(Object recvbuf, int recvcount, Datatype recvtype, int root) throws MPIException {
        errors.run(() -> typed().scatterV(null, piece(recvbuf, recvcount, recvtype, root), root(root)));
    }

    /** Starts a {@link #scatterv(Object, int, Datatype, int)} ({@code MPI_Iscatterv}). */
    public Request iScatterv(Buffer recvbuf, int recvcount, Datatype recvtype, int root) throws MPIException {
        return start(() -> later().scatterV(null, piece(recvbuf, recvcount, recvtype, root), root(root)));
    }

    /** Tells whether a rank's own piece is among those of the whole, as it is not between two groups. */
    final boolean hasOwnPiece() throws MPIException {
        return !typed().isInter();
    }

    /** Returns this rank's equal share of a whole. */
    final Buf<?> ownPlace(Buf<?> whole) throws MPIException {
        long each = whole.count() / peers();
        return whole.slice(typed().rank() * each, each);
    }

    /** With more than two ranks, equal pieces pass through others, which misplace them unless they fill their rooms. */
    private Buf<?> gathered(Buf<?> piece, Datatype type, @Nullable Buf<?> whole, Datatype wholeType)
            throws MPIException {
        if (whole == null || !hasOwnPiece()) {
            return piece;
        }
        OwnPiece own = new OwnPiece(piece, type);
        return peers() > 2 ? own.as(whole, wholeType) : own.paddedTo(ownPlace(whole), wholeType);
    }

    private Buf<?> scattered(Buf<?> room, Datatype type, @Nullable Buf<?> whole, Datatype wholeType)
            throws MPIException {
        if (whole == null || !hasOwnPiece()) {
            return room;
        }
        OwnPiece own = new OwnPiece(room, type);
        return peers() > 2 ? own.as(whole, wholeType) : own.cutTo(ownPlace(whole), wholeType);
    }

    private Buf<?> scattered(Buf<?> room, Datatype type, @Nullable Pieces<?> pieces, Datatype sentType)
            throws MPIException {
        return pieces == null || !hasOwnPiece()
                ? room
                : new OwnPiece(room, type).cutTo(pieces.get(typed().rank()), sentType);
    }

    private Buf<?> asOwn(Buf<?> piece, Datatype type, @Nullable Pieces<?> rooms, Datatype roomType)
            throws MPIException {
        return rooms == null || !hasOwnPiece() ? piece : new OwnPiece(piece, type).as(rooms.buffer(), roomType);
    }

    private @Nullable Pieces<?> rooms(@Nullable Pieces<?> rooms, Datatype roomType, Buf<?> piece, Datatype type)
            throws MPIException {
        return rooms == null || !hasOwnPiece()
                ? rooms
                : new OwnPiece(piece, type).fitInto(rooms, roomType, typed().rank());
    }

    /** The root's group of an intercommunicator has no pieces of its own. */
    private Buf<?> piece(@Nullable Object buffer, int count, Datatype type, int root) throws MPIException {
        return root(root) < 0 ? MPI.BYTE.view(null, 0) : type.view(buffer, count);
    }

    /** Returns the {@link #piece} for a gather, apart from the whole. */
    private Buf<?> given(@Nullable Object buffer, int count, Datatype type, int root, @Nullable Buf<?> whole)
            throws MPIException {
        return root(root) < 0 ? MPI.BYTE.view(null, 0) : type.apart(buffer, count, whole);
    }

    private @Nullable Buf<?> whole(@Nullable Object buffer, int count, Datatype type, int root) throws MPIException {
        return isRoot(root) ? type.view(buffer, (long) count * peers()) : null;
    }

    private Buf<?> wholeOrPiece(Object buffer, int count, Datatype type, int root) throws MPIException {
        return type.view(buffer, isRoot(root) ? (long) count * peers() : count);
    }

    private @Nullable Pieces<?> pieces(
            @Nullable Object buffer, int @Nullable [] counts, int @Nullable [] displacements, Datatype type, int root)
            throws MPIException {
        return isRoot(root) ? type.views().pieces(buffer, counts, displacements, peers()) : null;
    }

    private Pieces<?> ownPieces(Object buffer, int[] counts, int[] displacements, Datatype type, int root)
            throws MPIException {
        Pieces<?> pieces = pieces(buffer, counts, displacements, type, root);
        if (pieces == null) {
            throw errors.raise(
                    MPI.ERR_ROOT, "Only the root, which is rank " + root + ", may call the form with counts alone");
        }
        return pieces;
    }
}
