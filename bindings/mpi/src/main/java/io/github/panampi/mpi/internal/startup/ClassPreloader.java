package io.github.panampi.mpi.internal.startup;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.ending.Unwinding;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Pool;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.vendor.Mpich4Finalize;
import io.github.panampi.mpi.internal.vendor.UnreceivedMessages;
import io.github.panampi.raw.neutral.Constants;
import java.lang.foreign.Arena;
import java.lang.invoke.MethodHandles;
import java.util.List;

/**
 * Has the JVM load and link what every program needs after the library's init, while that init waits for the launcher
 * and the other ranks. It never calls the library, and nothing waits for it.
 */
final class ClassPreloader extends Thread {
    private final boolean closedByProgram;

    private ClassPreloader(boolean closedByProgram) {
        super("panampi-rehearsal");
        this.closedByProgram = closedByProgram;
        setDaemon(true);
    }

    /** Begins, and also prepares the look at its caller that {@link Mpi#close} takes, if the program will call that. */
    static void begin(boolean closedByProgram) {
        // With this setting UCX holds SIGSEGV during the init, and a thread that runs Java code may need it.
        if (System.getenv("UCX_ERROR_SIGNALS") == null) {
            new ClassPreloader(closedByProgram).start();
        }
    }

    @Override
    public void run() {
        try (Arena arena = Arena.ofConfined()) {
            Mem.getInt(arena.allocate(Integer.BYTES).address());
            verify(Communicator.class, Call.class, FinalizeHandshake.class);
            initialize(UnreceivedMessages.class, Pool.class);
            // It looks up symbols, and so waits whenever the init is loading a component.
            initialize(Constants.class);
            if (closedByProgram) {
                close();
            }
            Mpich4Finalize.rehearse();
        } catch (IllegalAccessException | RuntimeException | Error _) {
            // The program's own thread meets the same fault, and reports it.
        }
    }

    /** Stops short of the static initializers, which may need the runtime to be open. */
    private static void verify(Class<?>... types) {
        for (Class<?> type : types) {
            var _ = type.getDeclaredConstructors();
        }
    }

    private static void initialize(Class<?>... types) throws IllegalAccessException {
        for (Class<?> type : types) {
            MethodHandles.lookup().ensureInitialized(type);
        }
    }

    /** Only the caller of a method of this name has its bytecode read. */
    private static void close() {
        Unwinding _ = Unwinding.ofThisThread(List.of());
    }
}
