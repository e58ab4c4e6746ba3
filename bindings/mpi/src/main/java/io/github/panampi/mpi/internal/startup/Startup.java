package io.github.panampi.mpi.internal.startup;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_SELF;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;
import static io.github.panampi.raw.neutral.Constants.MPI_ERRORS_RETURN;
import static io.github.panampi.raw.neutral.Constants.MPI_THREAD_FUNNELED;
import static io.github.panampi.raw.neutral.Constants.MPI_THREAD_MULTIPLE;
import static io.github.panampi.raw.neutral.Constants.MPI_THREAD_SERIALIZED;
import static io.github.panampi.raw.neutral.Constants.MPI_THREAD_SINGLE;

import io.github.panampi.lifecycle.Protocol;
import io.github.panampi.lifecycle.Threading;
import io.github.panampi.lifecycle.loader.Launcher;
import io.github.panampi.lifecycle.loader.NativeEnvironment;
import io.github.panampi.lifecycle.loader.NativeLibrary;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.lifecycle.os.OperatingSystem;
import io.github.panampi.lifecycle.settings.Setting;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.MpiLibrary;
import io.github.panampi.mpi.ThreadLevel;
import io.github.panampi.mpi.internal.comm.ErrorHandler;
import io.github.panampi.mpi.internal.faults.Vendor;
import io.github.panampi.mpi.internal.vendor.AbortBanner;
import io.github.panampi.mpi.internal.vendor.Mpich4Finalize;
import io.github.panampi.mpi.internal.vendor.OpenMpi4Locks;
import io.github.panampi.mpi.internal.vendor.OpenMpi4Windows;
import io.github.panampi.mpi.internal.vendor.TruncationOverrun;
import io.github.panampi.mpi.internal.vendor.UnreceivedMessages;
import io.github.panampi.mpi.internal.vendor.WaitAllFaults;
import io.github.panampi.raw.neutral.Abi;
import io.github.panampi.raw.neutral.Calls.MPI_Finalize;
import io.github.panampi.raw.neutral.Calls.MPI_Init_thread;
import io.github.panampi.raw.neutral.Calls.PMPI_Query_thread;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts an MPI library, or joins one that is running, and tells the lifecycle manager how it ends. */
public final class Startup implements Supplier<Protocol>, Protocol {
    private final Threading wanted;
    private final Optional<Launcher> launcher = Launcher.current();
    private final NativeLibrary file;
    private final MpiLibrary library;

    private Threading granted = Threading.FUNNELED;
    private boolean joined;
    private boolean anyThread;
    private volatile boolean finalizing;
    private @Nullable FinalizeHandshake handshake;
    private List<ErrorHandler> hostHandlers = List.of();
    private int rank;
    private int size;

    public Startup(ThreadLevel threads) {
        wanted = Threading.valueOf(threads.name()).orConfigured();
        file = Discovery.load(launcher);
        Vendor vendor = Vendor.of(file.mpiVersion());
        library = new MpiLibrary(file.path(), vendor.title(), Discovery.abi(file, vendor.title()));
        if (file.own("ompi_mpi_comm_world") != 0) {
            vendor = vendor.asOpenMpi(file.own("PMPI_Session_init") != 0);
        }
        vendor.load();
        if (launcher.isPresent()) {
            Discovery.checkLauncher(launcher.get(), vendor, library);
        }
    }

    public MpiLibrary library() {
        return library;
    }

    /** Opens the runtime, and returns the thread level that was granted. */
    public ThreadLevel start() {
        OpenMpi4Windows.prepare();
        if (library.name().contains("MVAPICH")) {
            NativeEnvironment.setUnlessSet(Setting.MVAPICH2_BINDING);
            NativeEnvironment.setUnlessSet(Setting.MVAPICH_BINDING);
        }
        if (wanted == Threading.MULTIPLE) {
            RUNTIME.admitVirtualThreads(new PromptFunctions());
        }
        RUNTIME.open(file, Abi.valueOf(library.abi().name()).label(), library.name(), this);
        return ThreadLevel.valueOf(granted.name());
    }

    @Override
    public Protocol get() {
        if (Discovery.firstResult(file.find("PMPI_Finalized")) != 0) {
            throw new IllegalStateException("MPI cannot be opened: other code in this process has finalized it");
        }
        joined = Discovery.firstResult(file.find("PMPI_Initialized")) != 0;
        try (Arena arena = Arena.ofConfined()) {
            long result = arena.allocate(Long.BYTES, Long.BYTES).address();
            // Any thread may close the runtime, which only this level allows. The gate enforces a lower one.
            int asked = wanted == Threading.MULTIPLE ? MPI_THREAD_MULTIPLE : MPI_THREAD_SERIALIZED;
            check(joined ? PMPI_Query_thread.call(result) : initialize(asked, result));
            anyThread = Mem.getInt(result) >= MPI_THREAD_SERIALIZED;
            boolean lockFree = !joined && wanted != Threading.MULTIPLE && OpenMpi4Locks.turnOff(file);
            WaitAllFaults.expect(!lockFree && Mem.getInt(result) != MPI_THREAD_SINGLE);
            for (Threading level : Threading.values()) {
                if (level(level) <= Mem.getInt(result) && level.compareTo(wanted) <= 0) {
                    granted = level;
                }
            }
            TruncationOverrun.prevent(granted == Threading.MULTIPLE);
            if (joined) {
                hostHandlers = List.of(ErrorHandler.setAside(MPI_COMM_WORLD), ErrorHandler.setAside(MPI_COMM_SELF));
            }
            check(call("PMPI_Comm_set_errhandler", MPI_COMM_WORLD, MPI_ERRORS_RETURN));
            check(call("PMPI_Comm_set_errhandler", MPI_COMM_SELF, MPI_ERRORS_RETURN));
            check(call("PMPI_Comm_rank", MPI_COMM_WORLD, result));
            rank = Mem.getInt(result);
            check(call("PMPI_Comm_size", MPI_COMM_WORLD, result));
            size = Mem.getInt(result);
        }
        if (launcher.isPresent() && size == 1) {
            launcher.get().requireSize(size, RUNTIME.describe());
        }
        if (!joined && size > 1) {
            handshake = FinalizeHandshake.prepare();
        }
        return this;
    }

    /** Linking a function takes milliseconds, so here that is done only for what tools must see. */
    private int initialize(int level, long provided) {
        if (RUNTIME.interposed("MPI_Init_thread")) {
            return MPI_Init_thread.call(0, 0, level, provided);
        }
        return (int) Libc.call(function("MPI_Init_thread"), 0, 0, level, provided);
    }

    private int call(String name, long first, long second) {
        return (int) Libc.call(function(name), first, second, 0);
    }

    private MemorySegment function(String name) {
        return MemorySegment.ofAddress(file.find(name));
    }

    private static int level(Threading level) {
        return switch (level) {
            case FUNNELED -> MPI_THREAD_FUNNELED;
            case SERIALIZED -> MPI_THREAD_SERIALIZED;
            case MULTIPLE -> MPI_THREAD_MULTIPLE;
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
    public Set<String> initializers() {
        return Set.of("MPI_Init", "PMPI_Init", "MPI_Init_thread", "PMPI_Init_thread");
    }

    @Override
    public Set<String> finalizers() {
        return Set.of("MPI_Finalize", "PMPI_Finalize");
    }

    @Override
    public boolean endsOnAnyThread() {
        return anyThread;
    }

    @Override
    public boolean joined() {
        return joined;
    }

    @Override
    public void announceClosing() {
        if (handshake != null) {
            handshake.enter();
        }
    }

    @Override
    public boolean allAreClosing(Duration wait) {
        return (handshake == null ? size == 1 : handshake.await(wait)) && !FinalizeHandshake.mayBeConnected();
    }

    @Override
    public void finish() {
        for (ErrorHandler handler : hostHandlers) {
            handler.restore();
        }
        if (joined) {
            TruncationOverrun.end();
            return; // Whoever initialized the library finalizes it.
        }
        if (handshake != null) {
            handshake.complete();
        }
        UnreceivedMessages.discard(MPI_COMM_WORLD);
        int code;
        try (Mpich4Finalize _ = size > 1 ? Mpich4Finalize.prepare(file) : null) {
            finalizing = true;
            code = RUNTIME.interposed("MPI_Finalize") ? MPI_Finalize.call() : call("MPI_Finalize", 0, 0);
        }
        if (code != 0) {
            // The library may no longer be asked what the code means.
            throw new MpiException(ErrorClass.OTHER, "MPI_Finalize failed on rank " + rank + " with code " + code);
        }
    }

    @Override
    public void abortAtExit() {
        // By then the world may be gone. The launcher ends a job whose rank exits in the middle of its finalize.
        if (!finalizing) {
            AbortBanner.silence(file);
            OperatingSystem.current().atExit(file.own("PMPI_Abort"), MPI_COMM_WORLD);
        }
    }
}
