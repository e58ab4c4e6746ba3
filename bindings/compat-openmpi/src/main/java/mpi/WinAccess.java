package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.RemoteAccess;
import java.nio.Buffer;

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
        Target at = new Target(targetRank, targetDisp, targetCount, targetType);
        inEpoch(() -> at.from(orgType).put(at.sent(origin, orgCount, orgType), at.rank, at.index));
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
        Target at = new Target(targetRank, targetDisp, targetCount, targetType);
        if (holdsALock()) {
            return request(() -> at.from(orgType).rput(at.sent(origin, orgCount, orgType), at.rank, at.index));
        }
        inEpoch(() -> at.from(orgType).put(at.copied(origin, orgCount, orgType), at.rank, at.index));
        return new EpochRequest(() -> true, errors);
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
        Target at = new Target(targetRank, targetDisp, targetCount, targetType);
        inEpoch(() -> at.from(orgType).get(at.fetched(origin, orgCount, orgType), at.rank, at.index));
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
        Target at = new Target(targetRank, targetDisp, targetCount, targetType);
        if (holdsALock()) {
            return request(() -> at.from(orgType).rget(at.fetched(origin, orgCount, orgType), at.rank, at.index));
        }
        get(origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
        return untilTheEpochEnds();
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
        Target at = new Target(targetRank, targetDisp, targetCount, targetType);
        var how = op.typed(targetType, errors);
        inEpoch(() -> at.from(orgType).accumulate(at.sent(origin, orgCount, orgType), at.rank, at.index, how));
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
        Target at = new Target(targetRank, targetDisp, targetCount, targetType);
        var how = op.typed(targetType, errors);
        if (holdsALock()) {
            return request(
                    () -> at.from(orgType).raccumulate(at.sent(origin, orgCount, orgType), at.rank, at.index, how));
        }
        inEpoch(() -> at.from(orgType).accumulate(at.copied(origin, orgCount, orgType), at.rank, at.index, how));
        return new EpochRequest(() -> true, errors);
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
        Target at = new Target(targetRank, targetDisp, targetCount, targetType);
        var how = op.typed(targetType, errors);
        Buf<?> before = at.fetched(resultAddr, resultCount, resultType);
        Buf<?> value = op.ignoresOperand() ? before : at.sent(origin, orgCount, orgType);
        inEpoch(() -> at.from(resultType).getAccumulate(value, before, at.rank, at.index, how));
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
        Target at = new Target(targetRank, targetDisp, targetCount, targetType);
        var how = op.typed(targetType, errors);
        Buf<?> before = at.fetched(resultAddr, resultCount, resultType);
        Buf<?> value = op.ignoresOperand() ? before : at.sent(origin, orgCount, orgType);
        if (holdsALock()) {
            return request(() -> at.from(resultType).rgetAccumulate(value, before, at.rank, at.index, how));
        }
        inEpoch(() -> at.from(resultType).getAccumulate(value, before, at.rank, at.index, how));
        return untilTheEpochEnds();
    }

    /** Does what {@link #getAccumulate} does, for one element ({@code MPI_Fetch_and_op}). */
    public void fetchAndOp(Buffer origin, Buffer resultAddr, Datatype dataType, int targetRank, int targetDisp, Op op)
            throws MPIException {
        Target at = new Target(targetRank, targetDisp, 1, dataType);
        Buf<?> before = view(resultAddr, 1, dataType);
        Buf<?> value = op.ignoresOperand() ? before : Copies.apart(view(origin, 1, dataType), dataType, before);
        inEpoch(() -> typed().fetchAndOp(value, before, at.rank, at.index, op.typed(dataType, errors)));
    }

    /** Replaces one element if it is the expected one, and fetches what was there before ({@code MPI_Compare_and_swap}). */
    public void compareAndSwap(
            Buffer origin, Buffer compareAddr, Buffer resultAddr, Datatype targetType, int targetRank, int targetDisp)
            throws MPIException {
        Target at = new Target(targetRank, targetDisp, 1, targetType);
        Buf<?> before = view(resultAddr, 1, targetType);
        Buf<?> expected = Copies.apart(view(compareAddr, 1, targetType), targetType, before);
        Buf<?> value = Copies.apart(view(origin, 1, targetType), targetType, before);
        inEpoch(() -> typed().compareAndSwap(expected, value, before, at.rank, at.index));
    }

    private Request request(Errors.Query<io.github.panampi.mpi.Request> operation) throws MPIException {
        return new Request(errors.get(MPI.ERR_RMA_SYNC, operation), errors, false);
    }

    /** The items of a rank's memory that one operation works on. */
    private final class Target {
        final int rank;
        /** Counts bytes. */
        final long index;

        private final int items;
        private final Datatype item;

        Target(int rank, int displacement, int items, Datatype item) throws MPIException {
            this.rank = target(rank);
            this.index = this.rank < 0 ? 0 : (long) displacement * units[rank];
            this.items = items;
            this.item = item;
        }

        /** Returns the operations on these items, for a local buffer of some datatype. */
        RemoteAccess from(Datatype local) throws MPIException {
            return local.equals(item) && item.element() != null ? typed() : typed().as(item.typed());
        }

        Buf<?> sent(Buffer buffer, int count, Datatype type) throws MPIException {
            checkRoom(count, type, items, item);
            return view(buffer, count, type);
        }

        /** Returns a copy of what is {@link #sent}, so that the program can change the buffer at once. */
        Buf<?> copied(Buffer buffer, int count, Datatype type) throws MPIException {
            return Copies.of(sent(buffer, count, type), type);
        }

        /** The typed API takes the amount from the local buffer, so one with room to spare is cut to what comes. */
        Buf<?> fetched(Buffer buffer, int count, Datatype type) throws MPIException {
            checkRoom(items, item, count, type);
            long bytes = items * item.signature().bytes();
            long size = type.signature().bytes();
            if (bytes != 0 && bytes % size != 0) {
                throw Errors.misuse(MPI.ERR_TYPE, bytes + " bytes are not a whole number of " + type.label());
            }
            return view(buffer, bytes == 0 ? 0 : bytes / size, type);
        }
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
