package mpi;

import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.SendBuffer;
import io.github.panampi.mpi.ThreadLevel;
import org.jspecify.annotations.Nullable;

/** The runtime between {@code Init} and {@code Finalize}. */
final class Session {
    private static final int SPARE_BYTES = 1 << 20;
    private static final int SPARE_MESSAGES = 1024;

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
        open = mpi;
    }

    private static void checkNew() throws MPIException {
        if (initialized()) {
            throw new MPIException(MPI.ERR_OTHER, "MPI is already initialized.");
        }
    }

    static synchronized void finish() throws MPIException {
        Mpi mpi = mpi();
        if (libraryVersion == null) {
            // Asking the library now would show to tools as a call that the program never made.
            libraryVersion = mpi.library().name();
        }
        Errors.WORLD.run(mpi::close);
        finalized = true;
        open = null;
    }

    /** Names the library at any time. Before {@code Init} that starts it, at a thread level that suits every program. */
    static synchronized String libraryVersion() {
        if (libraryVersion == null) {
            Mpi mpi = open;
            if (mpi == null) {
                mpi = Mpi.open(ThreadLevel.MULTIPLE);
                early = mpi;
            }
            libraryVersion = mpi.environment().libraryVersion();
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
        if (sendArray == null) {
            closeSendBuffer();
        }
        sendBuffer = Errors.WORLD.get(MPI.ERR_BUFFER, () -> mpi().attachSendBuffer(array.length, 1));
        sendArray = array;
    }

    /** Open MPI sends small buffered messages with no buffer attached, and programs count on it. */
    static synchronized void ensureSendBuffer() throws MPIException {
        if (sendBuffer == null) {
            sendBuffer = mpi().attachSendBuffer(SPARE_BYTES, SPARE_MESSAGES);
        }
    }

    static synchronized byte @Nullable [] detach() throws MPIException {
        check();
        byte[] array = sendArray;
        closeSendBuffer();
        return array;
    }

    private static void closeSendBuffer() throws MPIException {
        if (sendBuffer != null) {
            Errors.WORLD.run(sendBuffer::close);
        }
        sendBuffer = null;
        sendArray = null;
    }
}
