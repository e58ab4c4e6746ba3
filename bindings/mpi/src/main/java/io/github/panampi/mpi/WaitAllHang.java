package io.github.panampi.mpi;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.raw.neutral.Calls.MPI_Testall;
import io.github.panampi.raw.neutral.Calls.MPI_Waitall;

/**
 * Keeps Open MPI 4's {@code MPI_Waitall} from spinning for ever, as it does on a request that has already failed at any
 * thread level above {@code MPI_THREAD_SINGLE}. That level does for FUNNELED, since the library only tells whether it
 * needs locks. At the other levels the wait is a loop of tests.
 */
final class WaitAllHang {
    private static boolean possible;

    private WaitAllHang() {}

    static boolean affects(MpiLibrary library) {
        return library.name().startsWith("Open MPI 4.");
    }

    static void expect() {
        possible = true;
    }

    /** Does what {@code MPI_Waitall} does, and returns its code. */
    static int waitAll(Call call, int count, long handles, long statuses) {
        if (!possible) {
            return MPI_Waitall.call(count, handles, statuses);
        }
        long done = call.alloc(Integer.BYTES);
        int code;
        do {
            code = MPI_Testall.call(count, handles, done, statuses);
        } while (code == 0 && Mem.getInt(done) == 0);
        return code;
    }
}
