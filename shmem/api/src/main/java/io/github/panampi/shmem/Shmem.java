package io.github.panampi.shmem;

import static io.github.panampi.shmem.internal.core.Native.RUNTIME;

import io.github.panampi.lifecycle.JobEnd;
import io.github.panampi.lifecycle.Threading;
import io.github.panampi.memory.Scope;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.internal.core.Settings;
import io.github.panampi.shmem.internal.heap.Allocation;
import io.github.panampi.shmem.internal.heap.ArrayPlace;
import io.github.panampi.shmem.internal.heap.Heap;
import io.github.panampi.shmem.internal.heap.TeamMembers;
import io.github.panampi.shmem.internal.startup.Startup;
import io.github.panampi.shmem.internal.startup.ToolSupport;
import java.lang.foreign.MemoryLayout;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The OpenSHMEM runtime of this process. It can be opened once.
 *
 * {@snippet :
 * Shmem.run(shmem -> {
 *     SymLongs counter = shmem.longs(1);
 *     long ticket = counter.fetchAdd(0, 1L, 0);
 *     shmem.barrierAll();
 *     long all = counter.get(0, 0);
 * });
 * }
 *
 * <p>The methods that return symmetric memory are collective ({@code shmem_align}), and the memory is zeroed. If the PEs
 * ask for different sizes, all throw {@link IllegalArgumentException}; if the heap is full, {@link IllegalStateException}.
 *
 * <p>The library is Open MPI's or Sandia's. It is the one that {@code panampi.shmem.library} or {@code PANAMPI_SHMEM} names,
 * else the one beside the chosen MPI or the launcher, else one that the environment selects, else the system's.
 * MPI may be open at the same time.
 *
 * <p>While the runtime is open, an uncaught exception or a call of {@link System#exit} ends the whole job with a status
 * that is not zero, unless the program's own handler takes the exception of a thread that never called the library. A
 * program that just ends has its runtime closed for it.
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

    private final Heap heap;
    private final ShmemOptions.Threads threads;
    private final Team world;
    private @Nullable Team shared;

    private Shmem(Heap heap, Threading threading) {
        this.heap = heap;
        this.threads = ShmemOptions.Threads.valueOf(threading.name());
        this.world = new Team(heap.world);
    }

    /** Opens the runtime, runs a program and closes the runtime. If the program throws, the whole job ends. */
    public static void run(Program program) {
        run(ShmemOptions.defaults(), program);
    }

    /** Runs a program as {@link #run(Program)} does, with options. */
    public static void run(ShmemOptions options, Program program) {
        Objects.requireNonNull(program, "program");
        Shmem shmem = open(options);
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
        return open(ShmemOptions.defaults());
    }

    /** Opens as {@link #open()} does, with options. */
    public static Shmem open(ShmemOptions options) {
        Settings chosen = options.configured();
        synchronized (Shmem.class) {
            RUNTIME.checkNew();
            ToolSupport.attach();
            Startup startup = new Startup(chosen);
            startup.start();
            Shmem shmem = new Shmem(startup.createHeap(ToolSupport.attached()), startup.threading());
            RUNTIME.announceOpen(shmem);
            return shmem;
        }
    }

    /** Returns this PE's number, from 0 to {@code peCount() - 1} ({@code shmem_my_pe}). */
    public int myPe() {
        RUNTIME.checkOpen();
        return heap.myPe;
    }

    /** Returns the number of PEs ({@code shmem_n_pes}). */
    public int peCount() {
        RUNTIME.checkOpen();
        return heap.world.pes.length;
    }

    /** Returns a new scope, for native memory and for what should be closed with it. */
    public Scope scope() {
        return RUNTIME.newScope();
    }

    /** Allocates a symmetric array of longs. */
    public SymLongs longs(long count) {
        return new SymLongs(allocate(Element.LONG, count, 1));
    }

    /** Allocates a symmetric array of ints. */
    public SymInts ints(long count) {
        return new SymInts(allocate(Element.INT, count, 1));
    }

    /** Allocates a symmetric array of shorts. */
    public SymShorts shorts(long count) {
        return new SymShorts(allocate(Element.SHORT, count, 1));
    }

    /** Allocates a symmetric array of chars. */
    public SymChars chars(long count) {
        return new SymChars(allocate(Element.CHAR, count, 1));
    }

    /** Allocates a symmetric array of doubles. */
    public SymDoubles doubles(long count) {
        return new SymDoubles(allocate(Element.DOUBLE, count, 1));
    }

    /** Allocates a symmetric array of floats. */
    public SymFloats floats(long count) {
        return new SymFloats(allocate(Element.FLOAT, count, 1));
    }

    /** Allocates a raw symmetric segment. */
    public SymBytes bytes(long count) {
        return new SymBytes(allocate(Element.BYTE, count, 1));
    }

    /** Allocates a raw symmetric segment with the size and alignment of a layout. */
    public SymBytes bytes(MemoryLayout layout) {
        return new SymBytes(allocate(Element.BYTE, layout.byteSize(), layout.byteAlignment()));
    }

    /** Allocates a lock, which is free. */
    public SymLock newLock() {
        return new SymLock(heap.allocate(Element.LONG, 1, 1));
    }

    private ArrayPlace allocate(Element element, long count, long alignment) {
        Allocation allocation = heap.allocate(element, count, alignment);
        return new ArrayPlace(allocation, heap.standard, allocation.address, count, true);
    }

    /** Returns the team of all PEs ({@code SHMEM_TEAM_WORLD}). */
    public Team world() {
        RUNTIME.checkOpen();
        return world;
    }

    /** Returns the team of the PEs that share memory with this one ({@code SHMEM_TEAM_SHARED}). */
    public synchronized Team shared() {
        RUNTIME.checkOpen();
        if (shared == null) {
            shared = new Team(TeamMembers.shared(heap));
        }
        return shared;
    }

    /** Has each PE receive the default context's earlier updates before its later ones ({@code shmem_fence}). */
    public void fence() {
        heap.standard.fence();
    }

    /** Completes the default context's puts, atomics and nonblocking gets ({@code shmem_quiet}). */
    public void quiet() {
        heap.standard.quiet();
    }

    /** Does as {@link #quiet} does, and waits until every PE has done so ({@code shmem_barrier_all}). */
    public void barrierAll() {
        world.barrier();
    }

    /** Returns the thread level that was granted ({@code shmem_query_thread}). It is never above that of an open MPI. */
    public ShmemOptions.Threads threadLevel() {
        return threads;
    }

    /** Tells whether the same-host path is on: the options allow it, and no tool is attached. */
    public boolean usesSameHostPath() {
        return heap.sameHost;
    }

    /** Steers profiling tools: by convention, level 0 pauses them and 1 resumes them ({@code shmem_pcontrol}). */
    public void pcontrol(int level) {
        ToolSupport.pcontrol(level);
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
     * Frees what the runtime owns, and finalizes ({@code shmem_finalize}). Closing again does nothing.
     *
     * <p>This PE may be failing, and the others may never come. So unless all close within seconds, this returns and
     * leaves the finalize for the end of the program: it is no barrier. If an exception is seen to leave the
     * try-with-resources block, nothing is finalized, and the job ends even if the exception is caught.
     */
    @Override
    public void close() {
        RUNTIME.close();
    }
}
