package mpi;

import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.SendBuffer;
import io.github.panampi.mpi.ThreadLevel;
import org.jspecify.annotations.Nullable;

/** The runtime between {@code Init} and {@code Finalize}. */
final class Session {
    private static volatile @Nullable Mpi open;
    private static volatile boolean finalized;
    /** A runtime that was started before {@code Init}, to say which library it is. */
    private static @Nullable Mpi early;

    private static @Nullable String libraryVersion;
    private static @Nullable SendBuffer sendBuffer;
    private static byte @Nullable [] sendArray;

    private Session() {}

    static Mpi mpi() throws MPIException {
        Mpi mpi = open;
        if (mpi == null) {
            throw new MPIException(MPI.ERR_OTHER, finalized ? "MPI is finalized." : "MPI is not initialized.");
        }
        return mpi;
    }

    static void check() throws MPIException {
        mpi();
    }

    static boolean initialized() {
        return open != null || finalized;
    }

    static boolean finalized() {
        return finalized;
    }

    static synchronized void start(ThreadLevel threads) throws MPIException {
        checkNew();
        try {
            join(early == null ? Mpi.open(threads) : early);
        } catch (IllegalStateException e) {
            throw new MPIException(MPI.ERR_OTHER, e);
        }
    }

    static synchronized void join(Mpi mpi) throws MPIException {
        checkNew();
        MPI.COMM_WORLD.bind(mpi.world());
        MPI.COMM_SELF.bind(mpi.self());
        libraryVersion = mpi.environment().libraryVersion();
        open = mpi;
    }

    private static void checkNew() throws MPIException {
        if (initialized()) {
            throw new MPIException(MPI.ERR_OTHER, "MPI is already initialized.");
        }
    }

    static synchronized void finish() throws MPIException {
        Errors.WORLD.run(() -> mpi().close());
        finalized = true;
        open = null;
    }

    /** Names the library at any time. Before {@code Init} that starts it, at a thread level that suits every program. */
    static synchronized String libraryVersion() {
        if (libraryVersion == null) {
            early = Mpi.open(ThreadLevel.MULTIPLE);
            libraryVersion = early.environment().libraryVersion();
        }
        return libraryVersion;
    }

    static void pcontrol(int level) {
        Mpi mpi = open;
        if (mpi != null) {
            mpi.pcontrol(level);
        }
    }

    /** The library gets native memory of the array's size, since the array may move. */
    static synchronized void attach(byte[] array) throws MPIException {
        sendBuffer = Errors.WORLD.get(MPI.ERR_BUFFER, () -> mpi().attachSendBuffer(array.length, 1));
        sendArray = array;
    }

    static synchronized byte @Nullable [] detach() throws MPIException {
        check();
        byte[] array = sendArray;
        if (sendBuffer != null) {
            Errors.WORLD.run(sendBuffer::close);
        }
        sendBuffer = null;
        sendArray = null;
        return array;
    }
}
