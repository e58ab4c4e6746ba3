package mpi;

import io.github.panampi.mpi.Epoch;
import io.github.panampi.mpi.Synchronization.Assertion;
import io.github.panampi.mpi.Window;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The epochs of a {@link Win}. */
abstract class WinEpochs extends Handled {
    private static final Map<Integer, Assertion> PROMISES = Map.of(
            MPI.MODE_NOCHECK, Assertion.NO_CHECK,
            MPI.MODE_NOSTORE, Assertion.NO_STORE,
            MPI.MODE_NOPUT, Assertion.NO_PUT,
            MPI.MODE_NOPRECEDE, Assertion.NO_PRECEDE,
            MPI.MODE_NOSUCCEED, Assertion.NO_SUCCEED);

    /** The epochs that have no rank to be kept under. */
    private enum Kind {
        LOCK_ALL,
        START,
        POST
    }

    /** The bytes that a displacement of one stands for, on each rank. */
    final int[] units;

    private final boolean lockable;
    private final Map<Object, Epoch> open = new ConcurrentHashMap<>();
    /** Counts the calls that complete operations without a lock. */
    private final AtomicLong ended = new AtomicLong();

    WinEpochs(int[] units, Info info) throws MPIException {
        super(new Errors(Errhandler.FATAL));
        this.units = units;
        this.lockable = !"true".equals(info.typed().get("no_locks"));
    }

    abstract Window<byte[]> typed() throws MPIException;

    /** Completes the operations since the last fence, on all ranks together ({@code MPI_Win_fence}). */
    public void fence(int assertion) throws MPIException {
        inEpoch(() -> typed().fence(promises(assertion)));
        ended.incrementAndGet();
    }

    /** Begins to work on the memory of ranks that {@link #post} ({@code MPI_Win_start}). */
    public void start(Group group, int assertion) throws MPIException {
        inEpoch(() -> open.put(Kind.START, typed().start(group.typed(), promises(assertion))));
    }

    /** Completes the operations since {@link #start} ({@code MPI_Win_complete}). */
    public void complete() throws MPIException {
        end(Kind.START);
        ended.incrementAndGet();
    }

    /** Lets a group work on this rank's memory ({@code MPI_Win_post}). */
    public void post(Group group, int assertion) throws MPIException {
        inEpoch(() -> open.put(Kind.POST, typed().post(group.typed(), promises(assertion))));
    }

    /** Waits until the group of {@link #post} has completed ({@code MPI_Win_wait}). */
    public void waitFor() throws MPIException {
        end(Kind.POST);
    }

    /** Does what {@link #waitFor} does if that needs no waiting, and tells whether it did ({@code MPI_Win_test}). */
    public boolean test() throws MPIException {
        boolean done = errors.get(MPI.ERR_RMA_SYNC, ((Epoch.Exposure) epoch(Kind.POST))::test);
        if (done) {
            open.remove(Kind.POST);
        }
        return done;
    }

    /** Begins to work on one rank's memory, without its help ({@code MPI_Win_lock}). */
    public void lock(int lockType, int rank, int assertion) throws MPIException {
        if (lockType != MPI.LOCK_EXCLUSIVE && lockType != MPI.LOCK_SHARED) {
            throw errors.raise(MPI.ERR_LOCKTYPE, lockType + " is neither MPI.LOCK_EXCLUSIVE nor MPI.LOCK_SHARED");
        }
        if (target(rank) >= 0) {
            inEpoch(() -> open.put(
                    rank,
                    lockType == MPI.LOCK_SHARED
                            ? toLock().lockShared(rank, promises(assertion))
                            : toLock().lock(rank, promises(assertion))));
        }
    }

    /** Completes the operations since {@link #lock} ({@code MPI_Win_unlock}). */
    public void unlock(int rank) throws MPIException {
        if (target(rank) >= 0) {
            end(rank);
        }
    }

    /** Takes a shared lock on every rank ({@code MPI_Win_lock_all}). */
    public void lockAll(int assertion) throws MPIException {
        inEpoch(() -> open.put(Kind.LOCK_ALL, toLock().lockAll(promises(assertion))));
    }

    /** Completes the operations since {@link #lockAll} ({@code MPI_Win_unlock_all}). */
    public void unlockAll() throws MPIException {
        end(Kind.LOCK_ALL);
    }

    /** Completes the operations on a locked rank ({@code MPI_Win_flush}). */
    public void flush(int targetRank) throws MPIException {
        inEpoch(() -> typed().flush(target(targetRank)));
    }

    /** Completes the operations on all locked ranks ({@code MPI_Win_flush_all}). */
    public void flushAll() throws MPIException {
        inEpoch(() -> typed().flushAll());
    }

    /** Completes the operations on a locked rank as far as this rank's buffers go ({@code MPI_Win_flush_local}). */
    public void flushLocal(int targetRank) throws MPIException {
        inEpoch(() -> typed().flushLocal(target(targetRank)));
    }

    /** Does what {@link #flushLocal} does for all locked ranks ({@code MPI_Win_flush_local_all}). */
    public void flushLocalAll() throws MPIException {
        inEpoch(() -> typed().flushLocalAll());
    }

    /** Orders this rank's loads and stores with other ranks' operations ({@code MPI_Win_sync}). */
    public void sync() throws MPIException {
        inEpoch(() -> typed().sync());
    }

    final int target(int rank) throws MPIException {
        return Ranks.target(rank, units.length, errors);
    }

    /** The standard allows operations with requests only under a lock, and Open MPI in any epoch. */
    final boolean holdsALock() {
        return open.keySet().stream().anyMatch(key -> key instanceof Integer || key.equals(Kind.LOCK_ALL));
    }

    /** Returns a request that is complete once the present epoch has ended. */
    final Request untilTheEpochEnds() {
        long epoch = ended.get();
        return new EpochRequest(() -> ended.get() > epoch, errors);
    }

    final void inEpoch(Errors.Action action) throws MPIException {
        errors.run(MPI.ERR_RMA_SYNC, action);
    }

    private Window<byte[]> toLock() throws MPIException {
        if (!lockable) {
            throw errors.raise(MPI.ERR_RMA_SYNC, "A window with the hint no_locks cannot be locked");
        }
        return typed();
    }

    private void end(Object key) throws MPIException {
        inEpoch(epoch(key)::close);
        open.remove(key);
    }

    private Epoch epoch(Object key) throws MPIException {
        Epoch epoch = open.get(key);
        if (epoch == null) {
            throw errors.raise(
                    MPI.ERR_RMA_SYNC,
                    key instanceof Kind
                            ? "The window has no " + key + " epoch to end"
                            : "Rank " + key + " is not locked");
        }
        return epoch;
    }

    private static Assertion[] promises(int bits) {
        return PROMISES.entrySet().stream()
                .filter(promise -> (bits & promise.getKey()) != 0)
                .map(Map.Entry::getValue)
                .toArray(Assertion[]::new);
    }
}
