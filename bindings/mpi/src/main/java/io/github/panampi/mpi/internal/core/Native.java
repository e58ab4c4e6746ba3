package io.github.panampi.mpi.internal.core;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.NativeRuntime;
import io.github.panampi.raw.neutral.Handles;

/** What every call of the library starts and ends with. */
public final class Native {
    public static final NativeRuntime RUNTIME = NativeRuntime.of("MPI");

    private Native() {}

    public static Call enter() {
        return RUNTIME.enter();
    }

    /** Throws the library's error for a code other than {@code MPI_SUCCESS}, which is zero in every ABI. */
    public static void check(int code) {
        if (code != 0) {
            throw Errors.of(code);
        }
    }

    /** Returns the address of an array of handles. */
    public static long handles(Call call, long... handles) {
        long array = call.alloc((long) handles.length * Handles.SIZE);
        for (int i = 0; i < handles.length; i++) {
            Handles.write(array + (long) i * Handles.SIZE, handles[i]);
        }
        return array;
    }

    /** Returns the exception for a bad argument. */
    public static IllegalArgumentException refuse(String problem) {
        return new IllegalArgumentException(problem + onThisRank());
    }

    public static String onThisRank() {
        return RUNTIME.rank().isPresent() ? " (on rank " + RUNTIME.rank().getAsInt() + ")" : "";
    }
}
