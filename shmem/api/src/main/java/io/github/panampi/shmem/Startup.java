package io.github.panampi.shmem;

import static io.github.panampi.shmem.Native.RUNTIME;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_THREAD_FUNNELED;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_THREAD_MULTIPLE;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_THREAD_SERIALIZED;

import io.github.panampi.lifecycle.AtExit;
import io.github.panampi.lifecycle.Protocol;
import io.github.panampi.lifecycle.Threading;
import io.github.panampi.lifecycle.loader.Launcher;
import io.github.panampi.lifecycle.loader.NativeLibrary;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_my_pe;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_n_pes;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_finalize;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_init_thread;
import java.lang.foreign.Arena;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Starts an OpenSHMEM library, and tells the lifecycle manager how it ends. */
final class Startup implements Supplier<Protocol>, Protocol {
    private final Threading wanted;
    private final Optional<Launcher> launcher = Launcher.current();
    private final NativeLibrary file;

    private Threading granted = Threading.FUNNELED;
    private int rank;
    private int size;

    Startup(Threading wanted) {
        this.wanted = wanted;
        file = Discovery.load(launcher);
    }

    void start() {
        RUNTIME.open(file, "OpenSHMEM", "OpenSHMEM of Open MPI ".concat(Discovery.version(file)), this);
    }

    @Override
    public Protocol get() {
        JvmRemedies.beforeInit(file);
        try (Arena arena = Arena.ofConfined()) {
            long provided = arena.allocate(Long.BYTES, Long.BYTES).address();
            int code = shmem_init_thread.call(level(wanted), provided);
            if (code != 0) {
                throw new IllegalStateException(RUNTIME.describe() + " failed to start, with code " + code);
            }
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
    public Set<String> initializers() {
        return Set.of(
                "shmem_init", "pshmem_init", "shmem_init_thread", "pshmem_init_thread", "start_pes", "pstart_pes");
    }

    @Override
    public Set<String> finalizers() {
        return Set.of("shmem_finalize", "pshmem_finalize");
    }

    @Override
    public void finish() {
        shmem_finalize.call();
    }

    /** It finalizes the MPI beneath it, and crashes if {@code MPI_Finalize} came first. */
    @Override
    public boolean finishesOthers() {
        return true;
    }

    @Override
    public void abortAtExit() {
        AtExit.call(file.own("pshmem_global_exit"));
    }
}
