package io.github.panampi.shmem.internal.startup;

import static io.github.panampi.shmem.internal.core.Native.RUNTIME;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_THREAD_FUNNELED;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_THREAD_MULTIPLE;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_THREAD_SERIALIZED;

import io.github.panampi.lifecycle.NativeRuntime;
import io.github.panampi.lifecycle.Protocol;
import io.github.panampi.lifecycle.Threading;
import io.github.panampi.lifecycle.loader.Launcher;
import io.github.panampi.lifecycle.loader.NativeEnvironment;
import io.github.panampi.lifecycle.loader.NativeLibrary;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.lifecycle.os.OperatingSystem;
import io.github.panampi.lifecycle.settings.Setting;
import io.github.panampi.shmem.internal.core.Settings;
import io.github.panampi.shmem.internal.heap.Heap;
import io.github.panampi.shmem.internal.heap.RawFences;
import io.github.panampi.shmem.internal.team.ClosingCount;
import io.github.panampi.shmem.internal.vendor.Abilities;
import io.github.panampi.shmem.internal.vendor.JvmRemedies;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_my_pe;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_n_pes;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_finalize;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_init_thread;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts an OpenSHMEM library, and tells the lifecycle manager how it ends. */
public final class Startup implements Supplier<Protocol>, Protocol {
    private final Settings options;
    private final Optional<Launcher> launcher = Launcher.current();
    private final NativeLibrary file;
    private final String name;
    private final Abilities abilities;

    private Threading granted = Threading.FUNNELED;
    private boolean anyThread = true;
    private @Nullable ClosingCount closing;
    private int rank;
    private int size;

    public Startup(Settings options) {
        this.options = options;
        file = Discovery.load(launcher);
        if (Discovery.isSandia(file)) {
            name = "Sandia OpenSHMEM";
            abilities = Abilities.SANDIA;
        } else {
            String version = Discovery.version(file);
            name = "OpenSHMEM of Open MPI ".concat(version);
            abilities = Abilities.ofOpenMpi(version);
        }
    }

    public void start() {
        RUNTIME.open(file, "OpenSHMEM", name, this);
    }

    /** Sets up the heap, on every PE at once. If a tool watches, no access goes round the library. */
    public Heap createHeap(boolean watched) {
        Heap heap = new Heap(this, abilities, options, watched);
        closing = heap.closing;
        return heap;
    }

    @Override
    public Protocol get() {
        if (options.heapSize() != 0) {
            setHeapSize(Long.toString(options.heapSize()));
        }
        if (abilities.sandia()) {
            JvmRemedies.beforeSandiasInit(file);
        } else {
            JvmRemedies.beforeOpenMpisInit(file);
        }
        try (Arena arena = Arena.ofConfined()) {
            long provided = arena.allocate(Long.BYTES, Long.BYTES).address();
            Threading wanted = possibleLevel(provided);
            // Any thread may close the runtime, which only SERIALIZED allows. The gate enforces a lower level.
            int code = shmem_init_thread.call(Math.max(level(wanted), SHMEM_THREAD_SERIALIZED), provided);
            if (code != 0) {
                throw new IllegalStateException(RUNTIME.describe() + " failed to start, with code " + code);
            }
            anyThread &= Mem.getInt(provided) >= SHMEM_THREAD_SERIALIZED;
            for (Threading level : Threading.values()) {
                if (level(level) <= Mem.getInt(provided) && level.compareTo(wanted) <= 0) {
                    granted = level;
                }
            }
        }
        JvmRemedies.afterInit();
        rank = pshmem_my_pe.call();
        size = pshmem_n_pes.call();
        if (launcher.isPresent() && size == 1) {
            launcher.get().requireSize(size, RUNTIME.describe());
        }
        return this;
    }

    /** Open MPI warns if its old variable is set beside a new one, and versions 4 and 5 differ in the new one. */
    private void setHeapSize(String bytes) {
        if (!abilities.sandia() && System.getenv("SMA_SYMMETRIC_SIZE") != null) {
            NativeEnvironment.set(Setting.OLD_HEAP_SIZE, bytes);
        } else {
            NativeEnvironment.set(Setting.OPEN_MPI_4_HEAP_SIZE, bytes);
            NativeEnvironment.set(Setting.HEAP_SIZE, bytes);
        }
    }

    /** Open MPI grants whatever it is asked for, even on top of an MPI that was started without locks. */
    private Threading possibleLevel(long cell) {
        if (abilities.sandia() || NativeRuntime.of("MPI").rank().isEmpty()) {
            return options.threading();
        }
        Libc.call(MemorySegment.ofAddress(file.own("PMPI_Query_thread")), cell, 0, 0);
        anyThread = Mem.getInt(cell) >= SHMEM_THREAD_SERIALIZED;
        Threading possible = Threading.FUNNELED;
        // Open MPI numbers the levels of MPI and OpenSHMEM alike.
        for (Threading level : Threading.values()) {
            if (level(level) <= Mem.getInt(cell) && level.compareTo(options.threading()) <= 0) {
                possible = level;
            }
        }
        return possible;
    }

    private static int level(Threading level) {
        return switch (level) {
            case FUNNELED -> SHMEM_THREAD_FUNNELED;
            case SERIALIZED -> SHMEM_THREAD_SERIALIZED;
            case MULTIPLE -> SHMEM_THREAD_MULTIPLE;
        };
    }

    @Override
    public int rank() {
        return rank;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Threading threading() {
        return granted;
    }

    @Override
    public MethodHandle adaptRaw(String function, MethodHandle handle) {
        return RawFences.adapt(function, handle);
    }

    @Override
    public Set<String> initializers() {
        return Set.of(
                "shmem_init", "pshmem_init", "shmem_init_thread", "pshmem_init_thread", "start_pes", "pstart_pes");
    }

    @Override
    public Set<String> finalizers() {
        return Set.of("shmem_finalize", "pshmem_finalize");
    }

    @Override
    public boolean endsOnAnyThread() {
        return anyThread;
    }

    @Override
    public void announceClosing() {
        if (closing != null) {
            closing.enter();
        }
    }

    @Override
    public boolean allAreClosing(Duration wait) {
        return closing != null && closing.await(wait);
    }

    @Override
    public void serveUntilAllAreClosing() {
        // The barrier in its finalize would match one that another PE's program is in, and let that PE go on with wrong
        // data.
        if (closing != null) {
            closing.await(Duration.ofNanos(Long.MAX_VALUE));
        }
    }

    @Override
    public void finish() {
        if (abilities.sandia() && NativeRuntime.of("MPI").rank().isPresent()) {
            JvmRemedies.leaveLauncherToMpi(file);
        }
        shmem_finalize.call();
    }

    /** Open MPI's finalizes the MPI beneath it, and crashes if {@code MPI_Finalize} came first. */
    @Override
    public boolean finishesOthers() {
        return !abilities.sandia();
    }

    @Override
    public void abortAtExit() {
        OperatingSystem.current().atExit(file.own("pshmem_global_exit"));
    }
}
