package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.RUNTIME;
import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;
import static io.github.panampi.mpi.Native.onThisRank;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX_OBJECT_NAME;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.loader.NativeEnvironment;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.raw.neutral.Calls.PMPI_Win_get_name;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Makes windows work on Open MPI 4.
 *
 * <p>Up to 4.1.4, its component {@code rdma} crashes over shared memory when it compares and swaps a long in an
 * allocated window, or in the caller's own memory. It also cannot create a window of one rank, and Debian turns off the
 * component that can.
 */
final class WindowRemedies {
    private static final String DEBIANS_SETTINGS = "/etc/openmpi/openmpi-mca-params.conf";

    private static boolean swapCrashes;

    private WindowRemedies() {}

    /** Runs before the library starts. Nothing that the user has set is changed. */
    static void prepare(String library, Path file) {
        if (!library.startsWith("Open MPI 4.")) {
            return;
        }
        String version = library.substring("Open MPI ".length());
        swapCrashes = version.startsWith("4.0.") || (version.length() == 5 && version.compareTo("4.1.5") < 0);
        if (swapCrashes) {
            // Just below the component sm, which then serves allocated windows on one host.
            NativeEnvironment.setDefault("OMPI_MCA_osc_rdma_priority", "99");
        }
        if (file.startsWith("/usr/lib")
                && mentions(Path.of(DEBIANS_SETTINGS), "\nosc = ^ucx,pt2pt")
                && !mentions(Path.of(System.getProperty("user.home"), ".openmpi", "mca-params.conf"), "osc")) {
            NativeEnvironment.setDefault("OMPI_MCA_osc", "^ucx");
        }
    }

    private static boolean mentions(Path settings, String text) {
        try {
            return Files.exists(settings) && Files.readString(settings).contains(text);
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** Tells whether a swap crashes in a new window. */
    static boolean swapCrashes(long window) {
        return swapCrashes
                && Objects.equals(System.getenv("OMPI_COMM_WORLD_SIZE"), System.getenv("OMPI_COMM_WORLD_LOCAL_SIZE"))
                && hasOldRdma(window);
    }

    /** Tells whether a new window has the faulty component, whose name it has at first. */
    static boolean hasOldRdma(long window) {
        if (!RUNTIME.describe().startsWith("Open MPI 4.")) {
            return false;
        }
        try (Call call = enter()) {
            long name = call.alloc(MPI_MAX_OBJECT_NAME + 1L);
            check(PMPI_Win_get_name.call(window, name, call.word()));
            return Mem.getString(name).startsWith("rdma");
        }
    }

    /** That component also fetches garbage when it accumulates into a datatype with gaps. */
    static void checkFetchable(DerivedType target) {
        if (target.size() != target.extent() || target.size() != target.trueExtent()) {
            throw new UnsupportedOperationException(RUNTIME.describe() + " fetches wrong values from " + target
                    + " in this window: fetch each contiguous block on its own" + onThisRank());
        }
    }

    /** Swaps a long in this rank's own memory. Other ranks' swaps reach it as the same atomic instruction. */
    static void swapOwn(MemoryWindow<?> window, long index, long expected, long value, long result) {
        if (window.flavor() == Window.Flavor.ALLOCATED) {
            throw new UnsupportedOperationException(RUNTIME.describe() + " crashes when it compares and swaps a long"
                    + " in this window: use an int, or unset OMPI_MCA_osc and OMPI_MCA_osc_rdma_priority");
        }
        long address = window.local().segment().address() + index * window.unit;
        long found = (long)
                JAVA_LONG.varHandle().compareAndExchange(Mem.ALL, address, Mem.getLong(expected), Mem.getLong(value));
        Mem.putLong(result, found);
    }
}
