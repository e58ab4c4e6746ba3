package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.RUNTIME;
import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;

import io.github.panampi.lifecycle.loader.Libc;
import io.github.panampi.lifecycle.memory.Mem;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Keeps messages moving until every rank has come to finalize. MPICH 4 stops serving its peers there, so a send that the
 * program dropped would never arrive, and the job would hang.
 *
 * <p>A rank written in another language would not take part, so this runs only where the launcher vouches for all.
 */
final class Farewell {
    private static final String PROPERTY = "panampi.allRanksJava";
    /** The wait may last hours, so it must not spin. */
    private static final int PAUSE_MICROS = 100;

    private static final MemorySegment USLEEP = Libc.function("usleep");
    private static final long LEAVING_NANOS = 300_000_000;
    private static final long STATUS_BYTES = 64;

    private Farewell() {}

    static void awaitAllRanks() {
        if (!Boolean.getBoolean(PROPERTY)) {
            return;
        }
        // Both fit Libc's one signature, which spares every job the linking of two more.
        MemorySegment ibarrier = MemorySegment.ofAddress(RUNTIME.addressOrZero("PMPI_Ibarrier"));
        MemorySegment test = MemorySegment.ofAddress(RUNTIME.addressOrZero("PMPI_Test"));
        try (Arena arena = Arena.ofConfined()) {
            long request = arena.allocate(Long.BYTES, Long.BYTES).address();
            long done = arena.allocate(Long.BYTES, Long.BYTES).address();
            long status = arena.allocate(STATUS_BYTES, Long.BYTES).address();
            check((int) Libc.call(ibarrier, MPI_COMM_WORLD, request, 0));
            while (Mem.getInt(done) == 0) {
                pause();
                check((int) Libc.call(test, request, done, status));
            }
        }
        if (RUNTIME.describe().startsWith("MPICH 4.") && severalHosts()) {
            letOthersLeave();
        }
    }

    private static boolean severalHosts() {
        String here = System.getenv("MPI_LOCALNRANKS");
        return here != null && !here.equals(System.getenv("PMI_SIZE"));
    }

    /**
     * Over TCP, each rank's finalize needs an answer from its peers, and stops answering once it has its own. So no rank
     * may begin while another is still in the barrier, where that one would answer before it has asked.
     */
    private static void letOthersLeave() {
        long end = System.nanoTime() + LEAVING_NANOS;
        while (System.nanoTime() - end < 0) {
            pause();
        }
    }

    /** Java's own ways to sleep return at once on a thread that has been interrupted. */
    private static void pause() {
        Libc.call(USLEEP, PAUSE_MICROS, 0, 0);
    }
}
