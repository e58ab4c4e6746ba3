package io.github.panampi.mpi.internal.startup;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_NULL;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.JavaRanks;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A nonblocking barrier by which the ranks learn that all of them are closing. It has a communicator of its own, since a
 * rank that fails enters it while the others are in the program's collective operations.
 *
 * <p>A rank written in another language would not take part, so there is one only where the launcher vouches for all.
 *
 * <p>Its calls all fit {@link Libc}'s one signature, which spares every job the linking of more.
 */
final class FinalizeHandshake {

    private static final long STATUS_BYTES = 64;

    private final long comm =
            Arena.global().allocate(3L * Long.BYTES + STATUS_BYTES, Long.BYTES).address();
    private final long request = comm + Long.BYTES;
    private final long done = request + Long.BYTES;
    private final long status = done + Long.BYTES;
    private final MemorySegment test = RUNTIME.function("PMPI_Test");

    private FinalizeHandshake() {
        check((int) Libc.call(RUNTIME.function("PMPI_Comm_dup"), MPI_COMM_WORLD, comm, 0));
    }

    /** Sets the barrier up on all ranks at once, or returns null if they may not all be Java's. */
    static @Nullable FinalizeHandshake prepare() {
        return Boolean.getBoolean(JavaRanks.PROPERTY) ? new FinalizeHandshake() : null;
    }

    /** Tells whether the finalize may wait for the ranks of another job too, of which the barrier knows nothing. */
    static boolean mayBeConnected() {
        try (Arena arena = Arena.ofConfined()) {
            long parent = arena.allocate(Long.BYTES, Long.BYTES).address();
            check((int) Libc.call(RUNTIME.function("PMPI_Comm_get_parent"), parent, 0, 0));
            return Communicator.everInter() || Handles.read(parent) != MPI_COMM_NULL;
        }
    }

    void enter() {
        check((int) Libc.call(RUNTIME.function("PMPI_Ibarrier"), Handles.read(comm), request, 0));
    }

    /** Keeps messages moving until all ranks have entered, and tells whether they have in time. */
    boolean await(Duration limit) {
        long start = System.nanoTime();
        while (!isComplete() && System.nanoTime() - start < limit.toNanos()) {
            Libc.pause();
        }
        return Mem.getInt(done) != 0;
    }

    /** Waits however long it takes, and frees the communicator. */
    void complete() {
        while (!isComplete()) {
            Libc.pause();
        }
        check((int) Libc.call(RUNTIME.function("PMPI_Comm_free"), comm, 0, 0));
    }

    private boolean isComplete() {
        if (Mem.getInt(done) == 0) {
            check((int) Libc.call(test, request, done, status));
        }
        return Mem.getInt(done) != 0;
    }
}
