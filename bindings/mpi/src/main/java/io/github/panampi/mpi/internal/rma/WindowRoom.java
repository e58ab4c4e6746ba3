package io.github.panampi.mpi.internal.rma;

import io.github.panampi.lifecycle.loader.NativeEnvironment;
import io.github.panampi.lifecycle.os.OperatingSystem;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.internal.vendor.OpenMpiSettings;
import java.io.File;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds out whether the hosts have room for a window that the library allocates.
 *
 * <p>Ranks that share a host get their parts from one file in {@code /dev/shm}. If that does not fit, Open MPI fails on one
 * rank and leaves the others waiting, and MPICH grants memory whose first use kills the process.
 */
final class WindowRoom {
    private static final OperatingSystem SYSTEM = OperatingSystem.current();

    /** The same on the ranks of one host. */
    static final long HOST = SYSTEM.hostId();

    private static final long PAGE = SYSTEM.pageSize();

    /** Open MPI asks for a twentieth more than it takes, and each library adds some pages of its own for each rank. */
    private static final int SPARE_DIVISOR = 20;

    private static final long SPARE_PAGES = 8;

    private static final File FOLDER = folder();

    /** What one rank needs, and what it found free on its host. */
    record Claim(long host, long bytes, long free) {}

    private record Total(int firstRank, int ranks, long bytes, long free) {
        /** A rank may look before its neighbour has unmapped the last window, so the most room is the true one. */
        Total plus(Total more) {
            return new Total(firstRank, ranks + more.ranks, bytes + more.bytes, Math.max(free, more.free));
        }
    }

    private WindowRoom() {}

    /** Libraries crash when they cannot allocate a window. */
    static long hostMemory() {
        return SYSTEM.physicalMemory();
    }

    /** Returns the bytes that are free for windows. Without the folder, the libraries take another that is not known. */
    static long free() {
        return FOLDER.canWrite() && FOLDER.getTotalSpace() > 0 ? FOLDER.getUsableSpace() : Long.MAX_VALUE;
    }

    /** Throws unless each host has room for the claims of its ranks. */
    static void require(Claim[] claims) {
        Map<Long, Total> hosts = new HashMap<>();
        for (int rank = 0; rank < claims.length; rank++) {
            hosts.merge(claims[rank].host, new Total(rank, 1, claims[rank].bytes, claims[rank].free), Total::plus);
        }
        for (Total host : hosts.values()) {
            long bytes = host.bytes + host.ranks * SPARE_PAGES * PAGE;
            long needed = bytes + bytes / SPARE_DIVISOR;
            // A rank that is alone on its host gets ordinary memory.
            if (host.ranks > 1 && host.bytes > 0 && needed > host.free) {
                throw lacking(
                        host.firstRank,
                        "its " + host.ranks + " ranks need " + needed + " bytes, and " + host.free + " are free");
            }
        }
    }

    /**
     * Has the kernel provide a new window's pages, since another window or job may have taken the room meanwhile. Returns
     * false if it has.
     */
    static boolean populate(MemorySegment memory) {
        long start = memory.address() & -PAGE;
        long bytes = memory.address() + memory.byteSize() - start;
        return memory.byteSize() == 0 || SYSTEM.providePages(start, bytes) || free() >= bytes;
    }

    static MpiException lacking(int rank, String detail) {
        return new MpiException(
                ErrorClass.NO_MEM,
                "The window does not fit in " + FOLDER + " on the host of rank " + rank + ": " + detail
                        + ". Enlarge that file system, as with Docker's --shm-size, or use Window.create");
    }

    private static File folder() {
        return new File(Stream.of("OMPI_MCA_osc_sm_backing_directory", "OMPI_MCA_osc_rdma_backing_directory")
                .filter(_ -> OpenMpiSettings.apply())
                .flatMap(name -> Stream.ofNullable(NativeEnvironment.value(name)))
                .findFirst()
                .orElse(SYSTEM.sharedMemoryFolder()));
    }
}
