package mpi;

import io.github.panampi.memory.Buf;
import java.nio.Buffer;

/** The reductions that only an {@link Intracomm} has. */
abstract class Scans extends Comm {
    Scans(Errors errors) {
        super(errors);
    }

    /** Combines the data of the ranks up to this one ({@code MPI_Scan}). */
    public void scan(Object sendbuf, Object recvbuf, int count, Datatype type, Op op) throws MPIException {
        errors.run(() -> {
            Buf<?> result = op.view(recvbuf, count, type);
            typed().scan(op.apart(sendbuf, count, type, result), result, op.typed(type, errors));
        });
    }

    /** Starts a {@link #scan(Object, Object, int, Datatype, Op)} ({@code MPI_Iscan}). */
    public Request iScan(Buffer sendbuf, Buffer recvbuf, int count, Datatype type, Op op) throws MPIException {
        return start(() -> {
            Buf<?> result = op.view(recvbuf, count, type);
            return later().scan(op.apart(sendbuf, count, type, result), result, op.typed(type, errors));
        });
    }

    /** Does the same in place ({@code MPI_Scan}). */
    public void scan(Object buf, int count, Datatype type, Op op) throws MPIException {
        errors.run(() -> typed().scanInPlace(op.view(buf, count, type), op.typed(type, errors)));
    }

    /** Starts a {@link #scan(Object, int, Datatype, Op)} ({@code MPI_Iscan}). */
    public Request iScan(Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return start(() -> later().scanInPlace(op.view(buf, count, type), op.typed(type, errors)));
    }

    /** Combines the data of the ranks before this one ({@code MPI_Exscan}). */
    public void exScan(Object sendbuf, Object recvbuf, int count, Datatype type, Op op) throws MPIException {
        errors.run(() -> {
            Buf<?> result = op.view(recvbuf, count, type);
            typed().exclusiveScan(op.apart(sendbuf, count, type, result), result, op.typed(type, errors));
        });
    }

    /** Starts a {@link #exScan(Object, Object, int, Datatype, Op)} ({@code MPI_Iexscan}). */
    public Request iExScan(Buffer sendbuf, Buffer recvbuf, int count, Datatype type, Op op) throws MPIException {
        return start(() -> {
            Buf<?> result = op.view(recvbuf, count, type);
            return later().exclusiveScan(op.apart(sendbuf, count, type, result), result, op.typed(type, errors));
        });
    }

    /** Does the same in place ({@code MPI_Exscan}). */
    public void exScan(Object buf, int count, Datatype type, Op op) throws MPIException {
        errors.run(() -> typed().exclusiveScanInPlace(op.view(buf, count, type), op.typed(type, errors)));
    }

    /** Starts a {@link #exScan(Object, int, Datatype, Op)} ({@code MPI_Iexscan}). */
    public Request iExScan(Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return start(() -> later().exclusiveScanInPlace(op.view(buf, count, type), op.typed(type, errors)));
    }
}
