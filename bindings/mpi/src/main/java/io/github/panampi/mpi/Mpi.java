package io.github.panampi.mpi;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.JobEnd;
import io.github.panampi.lifecycle.memory.DeviceRegion;
import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.internal.comm.AdoptedComm;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.DeviceSupport;
import io.github.panampi.mpi.internal.core.Features;
import io.github.panampi.mpi.internal.core.HandleArguments;
import io.github.panampi.mpi.internal.p2p.AttachedBuffer;
import io.github.panampi.mpi.internal.startup.DependentLibrary;
import io.github.panampi.mpi.internal.startup.Startup;
import io.github.panampi.mpi.internal.startup.ToolSupport;
import io.github.panampi.raw.neutral.Calls.MPI_Wtime;
import java.lang.foreign.SymbolLookup;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The MPI runtime of this process. It can be opened once.
 *
 * {@snippet :
 * Mpi.run(mpi -> {
 *     Comm world = mpi.world();
 *     long total = world.allReduce((long) world.rank(), Op.SUM);
 * });
 * }
 *
 * <p>The library is the one named by the property {@code panampi.library} or the variable {@code PANAMPI_LIBRARY}, else
 * the launcher's, else one that {@code PATH}, {@code LD_LIBRARY_PATH} or {@code CONDA_PREFIX} selects, else the
 * system's. Without a launcher the job has one rank.
 *
 * <p>While the runtime is open, an uncaught exception or a call of {@link System#exit} ends the whole job with a status
 * that is not zero, unless the program's own handler takes the exception of a thread that never called the library. A
 * program that just ends has its runtime closed for it.
 */
public final class Mpi implements AutoCloseable {
    /** What one rank does. */
    @FunctionalInterface
    public interface Program {
        /**
         * Runs this rank's part.
         *
         * @throws Exception to end the job
         */
        void run(Mpi mpi) throws Exception;
    }

    private final MpiLibrary library;
    private final ThreadLevel threadLevel;
    private final Comm world;
    private final Comm self;
    private final Thread opener = Thread.currentThread();

    private Mpi(MpiLibrary library, ThreadLevel threadLevel) {
        this.library = library;
        this.threadLevel = threadLevel;
        this.world = Communicator.world();
        this.self = Communicator.self();
        DeviceRegion.admitBy(new DeviceSupport());
    }

    /** Opens the runtime, runs a program and closes the runtime. If the program throws, the whole job ends. */
    public static void run(Program program) {
        run(ThreadLevel.FUNNELED, program);
    }

    /** Runs a program as {@link #run(Program)} does, at a thread level. */
    public static void run(ThreadLevel threads, Program program) {
        Objects.requireNonNull(program, "program");
        Mpi mpi = open(threads);
        try {
            program.run(mpi);
            RUNTIME.closeInOrder();
        } catch (Throwable failure) {
            JobEnd.fail(failure);
        }
    }

    /**
     * Loads the library and starts it ({@code MPI_Init_thread}). If C code in this process has started it, this joins
     * in: closing then finalizes nothing, and puts back the error handlers of the world and self.
     *
     * @throws IllegalStateException if there is no library, it does not match the launcher, or MPI was opened before
     */
    public static Mpi open() {
        return open(ThreadLevel.FUNNELED);
    }

    /** Opens as {@link #open()} does, asking for a thread level. The property {@code panampi.threads} can raise it. */
    public static Mpi open(ThreadLevel threads) {
        Objects.requireNonNull(threads, "threads");
        synchronized (Mpi.class) {
            RUNTIME.checkNew();
            ToolSupport.attach();
            Startup startup = new Startup(threads);
            Mpi mpi = new Mpi(startup.library(), startup.start());
            RUNTIME.announceOpen(mpi);
            return mpi;
        }
    }

    /** Returns the communicator of all ranks ({@code MPI_COMM_WORLD}). */
    public Comm world() {
        RUNTIME.checkOpen();
        return world;
    }

    /** Returns the communicator of this rank alone ({@code MPI_COMM_SELF}). */
    public Comm self() {
        RUNTIME.checkOpen();
        return self;
    }

    /** Returns the intercommunicator to the ranks that spawned this one, if any did ({@code MPI_Comm_get_parent}). */
    public Optional<Comm> parent() {
        return AdoptedComm.parent();
    }

    /**
     * Returns a communicator that C code owns, such as a solver's. Closing it does not free it, and puts back its error
     * handler. If C code frees it first, it is closed. Adopting a handle twice gives the same object.
     *
     * @param handle an {@code MPI_Comm} of the same library; where that is an int, sign-extended
     */
    public Comm adopt(long handle) {
        if (handle == world.nativeHandle()) {
            return world;
        }
        return handle == self.nativeHandle() ? self : AdoptedComm.adopt(handle);
    }

    /**
     * Loads a native library that calls MPI, such as FFTW, HDF5 or PETSc. Its functions cannot be called once this runtime
     * has been finalized.
     *
     * {@snippet :
     * MethodHandle solve = Linker.nativeLinker().downcallHandle(
     *         mpi.load("libsolver.so").findOrThrow("solve"),
     *         FunctionDescriptor.ofVoid(mpi.library().handleLayout()));
     * solve.invoke(world.nativeArgument());
     * }
     *
     * @param file a path, or a name for the system's loader to find
     * @throws IllegalArgumentException if it cannot be loaded, or is built for an MPI of another ABI
     */
    public SymbolLookup load(String file) {
        RUNTIME.checkOpen();
        return DependentLibrary.load(file, library);
    }

    /**
     * Returns an {@code MPI_Info} with some hints, as the argument for a parameter of {@link MpiLibrary#handleLayout}
     * ({@code MPI_Info_create}). It is freed when the scope closes.
     */
    public Number infoArgument(Map<String, String> hints, Scope scope) {
        return HandleArguments.info(hints, scope);
    }

    /** Opens a port ({@code MPI_Open_port}). Needs {@link Feature#PORTS}. */
    public Port openPort(Map<String, String> hints) {
        return Port.open(hints);
    }

    /** Returns the name of the port that is published for a service ({@code MPI_Lookup_name}). */
    public Optional<String> lookUpPort(String service, Map<String, String> hints) {
        return Port.lookUp(service, hints);
    }

    /** Starts a session ({@code MPI_Session_init}). Needs {@link Feature#SESSIONS}. */
    public Session session(Map<String, String> hints) {
        return Session.open(hints);
    }

    /** Returns the seconds since some fixed moment, by the library's clock ({@code MPI_Wtime}). */
    public double time() {
        try (Call _ = enter()) {
            return MPI_Wtime.call();
        }
    }

    /** Returns the versions, the host's name and the job's limits. */
    public Environment environment() {
        RUNTIME.checkOpen();
        return new Environment();
    }

    /** Tells whether this thread opened the runtime, as {@code MPI_Is_thread_main} does. Any thread may ask. */
    public boolean isMainThread() {
        return Thread.currentThread().equals(opener);
    }

    /** Returns a new scope, for native memory and for what should be closed with it. */
    public Scope scope() {
        return RUNTIME.newScope();
    }

    /**
     * Makes room for {@link SendMode#BUFFERED} sends ({@code MPI_Buffer_attach}): for so many messages at a
     * time, of so many bytes together. A process has one such buffer at most.
     */
    public SendBuffer attachSendBuffer(long bytes, int messages) {
        return AttachedBuffer.attach(bytes, messages);
    }

    /** Returns the library that was loaded. */
    public MpiLibrary library() {
        return library;
    }

    /** Tells whether the library has a feature in working order. Any thread may ask. */
    public boolean supports(Feature feature) {
        RUNTIME.checkOpen();
        return Features.has(feature);
    }

    /** Returns the thread level that the library granted ({@code MPI_Query_thread}). */
    public ThreadLevel threadLevel() {
        return threadLevel;
    }

    /** Steers profiling tools: by convention, level 0 pauses them and 1 resumes them ({@code MPI_Pcontrol}). */
    public void pcontrol(int level) {
        ToolSupport.pcontrol(level);
    }

    /**
     * Ends the whole job, after this rank's shutdown hooks ({@code MPI_Abort}). Any thread may call it; it never returns.
     *
     * @param status the job's exit status, from 1 to 255
     */
    public void abort(int status) {
        JobEnd.abort(status);
    }

    /**
     * Ends pending operations, frees handles and scopes, and finalizes ({@code MPI_Finalize}). Closing again does nothing.
     *
     * <p>This rank may be failing, and the others may never come. So unless all are known to close within seconds, this
     * returns and leaves the finalize for the end of the program: it is no barrier. If an exception is seen to leave the
     * try-with-resources block, nothing is finalized, and the job ends even if the exception is caught.
     *
     * @throws IllegalStateException if another thread stays inside a call; the runtime is then still open
     */
    @Override
    public void close() {
        RUNTIME.close();
    }
}
