package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.RemoteAccess;
import java.lang.foreign.ValueLayout;
import java.nio.Buffer;
import java.nio.ByteBuffer;

/** The operations on the memory of a {@link Win}. A displacement counts the units that the target gave the window. */
abstract class WinAccess extends WinEpochs {
    WinAccess(int[] units, Info info) throws MPIException {
        super(units, info);
    }

    /** Writes to a rank's memory ({@code MPI_Put}). */
    public void put(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        errors.run(
                MPI.ERR_RMA_SYNC,
                () -> as(orgType, targetType)
                        .put(
                                sent(origin, orgCount, orgType, targetCount, targetType),
                                target(targetRank),
                                index(targetRank, targetDisp)));
    }

    /** Does what {@link #put} does, with a request ({@code MPI_Rput}). */
    public Request rPut(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        if (!holdsALock()) {
            put(
                    snapshot(origin, orgCount, orgType),
                    orgCount,
                    orgType,
                    targetRank,
                    targetDisp,
                    targetCount,
                    targetType);
            return new EpochRequest(() -> true, errors);
        }
        return request(() -> as(orgType, targetType)
                .rput(
                        sent(origin, orgCount, orgType, targetCount, targetType),
                        target(targetRank),
                        index(targetRank, targetDisp)));
    }

    /** Reads from a rank's memory ({@code MPI_Get}). */
    public void get(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        errors.run(
                MPI.ERR_RMA_SYNC,
                () -> as(orgType, targetType)
                        .get(
                                fetched(origin, orgCount, orgType, targetCount, targetType),
                                target(targetRank),
                                index(targetRank, targetDisp)));
    }

    /** Does what {@link #get} does, with a request ({@code MPI_Rget}). */
    public Request rGet(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        if (!holdsALock()) {
            get(origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
            return untilTheEpochEnds();
        }
        return request(() -> as(orgType, targetType)
                .rget(
                        fetched(origin, orgCount, orgType, targetCount, targetType),
                        target(targetRank),
                        index(targetRank, targetDisp)));
    }

    /** Combines data into a rank's memory ({@code MPI_Accumulate}). */
    public void accumulate(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        errors.run(
                MPI.ERR_RMA_SYNC,
                () -> as(orgType, targetType)
                        .accumulate(
                                sent(origin, orgCount, orgType, targetCount, targetType),
                                target(targetRank),
                                index(targetRank, targetDisp),
                                op.typed(targetType, errors)));
    }

    /** Does what {@link #accumulate} does, with a request ({@code MPI_Raccumulate}). */
    public Request rAccumulate(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        if (!holdsALock()) {
            accumulate(
                    snapshot(origin, orgCount, orgType),
                    orgCount,
                    orgType,
                    targetRank,
                    targetDisp,
                    targetCount,
                    targetType,
                    op);
            return new EpochRequest(() -> true, errors);
        }
        return request(() -> as(orgType, targetType)
                .raccumulate(
                        sent(origin, orgCount, orgType, targetCount, targetType),
                        target(targetRank),
                        index(targetRank, targetDisp),
                        op.typed(targetType, errors)));
    }

    /** Accumulates, and fetches what was there before ({@code MPI_Get_accumulate}). */
    public void getAccumulate(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            Buffer resultAddr,
            int resultCount,
            Datatype resultType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        Buf<?> before = fetched(resultAddr, resultCount, resultType, targetCount, targetType);
        errors.run(
                MPI.ERR_RMA_SYNC,
                () -> as(resultType, targetType)
                        .getAccumulate(
                                op.ignoresOperand() ? before : sent(origin, orgCount, orgType, targetCount, targetType),
                                before,
                                target(targetRank),
                                index(targetRank, targetDisp),
                                op.typed(targetType, errors)));
    }

    /** Does what {@link #getAccumulate} does, with a request ({@code MPI_Rget_accumulate}). */
    public Request rGetAccumulate(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            Buffer resultAddr,
            int resultCount,
            Datatype resultType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        if (!holdsALock()) {
            getAccumulate(
                    origin,
                    orgCount,
                    orgType,
                    resultAddr,
                    resultCount,
                    resultType,
                    targetRank,
                    targetDisp,
                    targetCount,
                    targetType,
                    op);
            return untilTheEpochEnds();
        }
        Buf<?> before = fetched(resultAddr, resultCount, resultType, targetCount, targetType);
        return request(() -> as(resultType, targetType)
                .rgetAccumulate(
                        op.ignoresOperand() ? before : sent(origin, orgCount, orgType, targetCount, targetType),
                        before,
                        target(targetRank),
                        index(targetRank, targetDisp),
                        op.typed(targetType, errors)));
    }

    /** Does what {@link #getAccumulate} does, for one element ({@code MPI_Fetch_and_op}). */
    public void fetchAndOp(Buffer origin, Buffer resultAddr, Datatype dataType, int targetRank, int targetDisp, Op op)
            throws MPIException {
        Buf<?> before = view(resultAddr, 1, dataType);
        Buf<?> value = op.ignoresOperand() ? before : Views.apart(view(origin, 1, dataType), before);
        errors.run(
                MPI.ERR_RMA_SYNC,
                () -> typed().fetchAndOp(
                                value,
                                before,
                                target(targetRank),
                                index(targetRank, targetDisp),
                                op.typed(dataType, errors)));
    }

    /** Replaces one element if it is the expected one, and fetches what was there before ({@code MPI_Compare_and_swap}). */
    public void compareAndSwap(
            Buffer origin, Buffer compareAddr, Buffer resultAddr, Datatype targetType, int targetRank, int targetDisp)
            throws MPIException {
        Buf<?> before = view(resultAddr, 1, targetType);
        Buf<?> expected = Views.apart(view(compareAddr, 1, targetType), before);
        Buf<?> value = Views.apart(view(origin, 1, targetType), before);
        errors.run(
                MPI.ERR_RMA_SYNC,
                () -> typed().compareAndSwap(
                                expected, value, before, target(targetRank), index(targetRank, targetDisp)));
    }

    private Request request(Errors.Query<io.github.panampi.mpi.Request> operation) throws MPIException {
        return new Request(errors.get(MPI.ERR_RMA_SYNC, operation), errors, false);
    }

    /** Returns a copy of what some items reach, so that the program can change the buffer at once. */
    private static Buffer snapshot(Buffer buffer, int count, Datatype type) throws MPIException {
        // Checks the buffer's type and length.
        view(buffer, count, type);
        long end = type.typed().trueLowerBound() + type.typed().trueExtent() + (count - 1) * type.byteExtent();
        return ByteBuffer.wrap(
                Memory.of(buffer).asSlice(0, count == 0 ? 0 : Math.max(0, end)).toArray(ValueLayout.JAVA_BYTE));
    }

    private RemoteAccess as(Datatype local, Datatype target) throws MPIException {
        return local.equals(target) && target.element() != null ? typed() : typed().as(target.typed());
    }

    private long index(int rank, int displacement) throws MPIException {
        return target(rank) < 0 ? 0 : (long) displacement * units[rank];
    }

    private static Buf<?> sent(Buffer buffer, int count, Datatype type, int targetCount, Datatype targetType)
            throws MPIException {
        checkRoom(count, type, targetCount, targetType);
        return view(buffer, count, type);
    }

    /** The typed API takes the amount from the local buffer, so one with room to spare is cut to what the target sends. */
    private static Buf<?> fetched(Buffer buffer, int count, Datatype type, int targetCount, Datatype targetType)
            throws MPIException {
        checkRoom(targetCount, targetType, count, type);
        long bytes = targetCount * targetType.signature().bytes();
        long size = type.signature().bytes();
        if (bytes != 0 && bytes % size != 0) {
            throw Errors.misuse(MPI.ERR_TYPE, bytes + " bytes are not a whole number of " + type.label());
        }
        return view(buffer, bytes == 0 ? 0 : bytes / size, type);
    }

    private static void checkRoom(int count, Datatype type, int room, Datatype roomType) throws MPIException {
        if (count * type.signature().bytes() > room * roomType.signature().bytes()) {
            throw Errors.misuse(
                    MPI.ERR_COUNT,
                    count + " of " + type.label() + " do not fit in " + room + " of " + roomType.label());
        }
    }

    private static Buf<?> view(Buffer buffer, long count, Datatype type) throws MPIException {
        return type.views().inMemoryOrder(buffer, count);
    }
}
