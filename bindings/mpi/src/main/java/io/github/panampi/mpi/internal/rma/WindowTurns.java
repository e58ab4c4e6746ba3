package io.github.panampi.mpi.internal.rma;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.loader.NativeEnvironment;
import io.github.panampi.lifecycle.settings.Setting;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.core.Turns;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_dup;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_free;
import io.github.panampi.raw.neutral.Handles;
import java.util.function.IntSupplier;

/**
 * Lets threads make and free windows only in {@link Turns}. Otherwise Open MPI crashes as it chooses a component, and MPICH
 * damages its list of shared memory.
 *
 * @param comm the binding's own duplicate of a window's communicator, or none if no rank lets threads call at once
 */
record WindowTurns(long comm) {
    static WindowTurns of(Call call, Communicator parent) {
        long handle = parent.handle(call);
        if (!Turns.needed(call, handle)) {
            return new WindowTurns(MPI_COMM_NULL);
        }
        check(PMPI_Comm_dup.call(handle, call.word()));
        return new WindowTurns(Handles.read(call.word()));
    }

    /** Calls a function that makes a window. If that fails, this object has {@linkplain #end ended}. */
    void make(Call call, IntSupplier function) {
        int code;
        // Open MPI may start UCX only now.
        NativeEnvironment.reapply(Setting.UCX_TRANSPORTS);
        try {
            code = take(call, function);
        } finally {
            NativeEnvironment.withdraw();
        }
        if (code != 0) {
            end(call);
        }
        check(code);
    }

    /** Calls a function that frees a window. */
    void free(Call call, IntSupplier function) {
        check(take(call, function));
    }

    void end(Call call) {
        if (comm != MPI_COMM_NULL) {
            check(PMPI_Comm_free.call(Native.handles(call, comm)));
        }
    }

    /** Calls a function that makes or frees a window, and returns its code. */
    int take(Call call, IntSupplier function) {
        return comm == MPI_COMM_NULL ? function.getAsInt() : Turns.take(call, comm, function);
    }
}
