package io.github.panampi.shmem;

import static io.github.panampi.shmem.Native.RUNTIME;
import static io.github.panampi.shmem.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.JobEnd;
import io.github.panampi.lifecycle.Threading;
import io.github.panampi.memory.Scope;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_barrier_all;
import java.util.Objects;

/**
 * The OpenSHMEM runtime of this process. It can be opened once.
 *
 * <p>The library is taken from beside the MPI library that {@code panampi.library} or {@code PANAMPI_LIBRARY} names,
 * else from the launcher's installation, else from the system's library path. MPI may be open at the same time.
 *
 * <p>While the runtime is open, an uncaught exception or a call of {@link System#exit} ends the whole job with a status
 * that is not zero. A program that just ends has its runtime closed for it.
 */
public final class Shmem implements AutoCloseable {
    /** What one processing element (PE) does. */
    @FunctionalInterface
    public interface Program {
        /**
         * Runs this PE's part.
         *
         * @throws Exception to end the job
         */
        void run(Shmem shmem) throws Exception;
    }

    private final int myPe;
    private final int peCount;

    private Shmem(int myPe, int peCount) {
        this.myPe = myPe;
        this.peCount = peCount;
    }

    /** Opens the runtime, runs a program and closes the runtime. If the program throws, the whole job ends. */
    public static void run(Program program) {
        Objects.requireNonNull(program, "program");
        Shmem shmem = open();
        try {
            program.run(shmem);
            RUNTIME.closeInOrder();
        } catch (Throwable failure) {
            JobEnd.fail(failure);
        }
    }

    /**
     * Loads the library and starts it ({@code shmem_init_thread}).
     *
     * @throws IllegalStateException if there is no library, it does not match the launcher, or it was opened before
     */
    public static Shmem open() {
        synchronized (Shmem.class) {
            RUNTIME.checkNew();
            Tooling.attach();
            Startup startup = new Startup(Threading.FUNNELED.orConfigured());
            startup.start();
            Shmem shmem = new Shmem(startup.rank(), startup.size());
            RUNTIME.announceOpen(shmem);
            return shmem;
        }
    }

    /** Returns this PE's number, from 0 to {@code peCount() - 1} ({@code shmem_my_pe}). */
    public int myPe() {
        RUNTIME.checkOpen();
        return myPe;
    }

    /** Returns the number of PEs ({@code shmem_n_pes}). */
    public int peCount() {
        RUNTIME.checkOpen();
        return peCount;
    }

    /** Returns a new scope, for native memory and for what should be closed with it. */
    public Scope scope() {
        return RUNTIME.newScope();
    }

    /** Completes this PE's remote updates, and waits until every PE has done so ({@code shmem_barrier_all}). */
    public void barrierAll() {
        try (Call _ = enter()) {
            shmem_barrier_all.call();
        }
    }

    /** Steers profiling tools: by convention, level 0 pauses them and 1 resumes them ({@code shmem_pcontrol}). */
    public void pcontrol(int level) {
        Tooling.pcontrol(level);
    }

    /**
     * Ends the whole job, after this PE's shutdown hooks ({@code shmem_global_exit}). It never returns.
     *
     * @param status the job's exit status, from 1 to 255
     */
    public void abort(int status) {
        JobEnd.abort(status);
    }

    /**
     * Frees what the runtime owns, and finalizes ({@code shmem_finalize}), which waits for the other PEs. Closing again
     * does nothing.
     *
     * <p>If an exception is leaving the try-with-resources block, the other PEs may never come. Then nothing is
     * finalized, and the job ends within seconds even if the exception is caught.
     */
    @Override
    public void close() {
        RUNTIME.close();
    }
}
