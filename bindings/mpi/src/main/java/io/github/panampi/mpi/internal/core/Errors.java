package io.github.panampi.mpi.internal.core;

import static io.github.panampi.raw.neutral.Constants.MPI_MAX_ERROR_STRING;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.raw.neutral.Calls.PMPI_Error_class;
import io.github.panampi.raw.neutral.Calls.PMPI_Error_string;
import io.github.panampi.raw.neutral.Constants;
import java.lang.foreign.Arena;

/** Turns a library's error codes into exceptions. Call it from inside the call that failed. */
public final class Errors {
    private Errors() {}

    public static MpiException of(int code) {
        try (Arena arena = Arena.ofConfined()) {
            long result = arena.allocate(Long.BYTES, Long.BYTES).address();
            long text = arena.allocate(MPI_MAX_ERROR_STRING + 1L).address();
            ErrorClass kind =
                    PMPI_Error_class.call(code, result) == 0 ? classOf(Mem.getInt(result)) : ErrorClass.UNKNOWN;
            String reason = PMPI_Error_string.call(code, text, result) == 0 ? Mem.getString(text) : "code " + code;
            return new MpiException(kind, kind + Native.onThisRank() + ": " + reason.strip());
        }
    }

    private static ErrorClass classOf(int nativeClass) {
        for (ErrorClass kind : ErrorClass.values()) {
            try {
                if (Constants.class.getField("MPI_ERR_" + kind.name()).getInt(null) == nativeClass) {
                    return kind;
                }
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("The bindings lack MPI_ERR_" + kind, e);
            }
        }
        return ErrorClass.OTHER;
    }
}
