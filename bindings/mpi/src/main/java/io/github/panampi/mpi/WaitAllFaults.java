package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.RUNTIME;
import static io.github.panampi.raw.neutral.Constants.MPI_ERR_IN_STATUS;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.raw.neutral.Calls.MPI_Testall;
import io.github.panampi.raw.neutral.Calls.MPI_Waitall;
import io.github.panampi.raw.neutral.Statuses;

/**
 * Mends two faults of Open MPI 4's {@code MPI_Waitall}.
 *
 * <p>It spins for ever on a request that has already failed, at any thread level above {@code MPI_THREAD_SINGLE}. That
 * level does for FUNNELED, since it only tells the library that it needs no locks. At the others the wait is a loop of
 * tests, unless a tool must see the call as it was made. And it reports success when a persistent request has failed.
 */
final class WaitAllFaults {
    private static boolean affected;
    private static boolean polling;

    private WaitAllFaults() {}

    static boolean affects(MpiLibrary library) {
        return library.name().startsWith("Open MPI 4.");
    }

    static void expect(boolean threaded) {
        affected = true;
        polling = threaded && !RUNTIME.interposed() && !RUNTIME.wrapped("MPI_Waitall");
    }

    /** Does what {@code MPI_Waitall} should do, and returns its code. */
    static int waitAll(Call call, int count, long handles, long statuses) {
        int code = polling ? poll(call, count, handles, statuses) : MPI_Waitall.call(count, handles, statuses);
        for (int i = 0; affected && code == 0 && i < count; i++) {
            code = Statuses.error(statuses + (long) i * Statuses.SIZE) == 0 ? 0 : MPI_ERR_IN_STATUS;
        }
        return code;
    }

    private static int poll(Call call, int count, long handles, long statuses) {
        long done = call.alloc(Integer.BYTES);
        int code;
        do {
            code = MPI_Testall.call(count, handles, done, statuses);
        } while (code == 0 && Mem.getInt(done) == 0);
        return code;
    }
}
