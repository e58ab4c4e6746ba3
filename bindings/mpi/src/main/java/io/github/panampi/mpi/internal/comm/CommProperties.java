package io.github.panampi.mpi.internal.comm;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.raw.neutral.Constants.MPI_CONGRUENT;
import static io.github.panampi.raw.neutral.Constants.MPI_IDENT;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX_OBJECT_NAME;
import static io.github.panampi.raw.neutral.Constants.MPI_SIMILAR;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.Similarity;
import io.github.panampi.mpi.internal.core.CStrings;
import io.github.panampi.mpi.internal.core.Hints;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_compare;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_get_info;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_get_name;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_set_info;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_set_name;
import io.github.panampi.raw.neutral.Handles;
import java.util.Map;

/** A communicator's name and hints, and its likeness to another. */
public final class CommProperties {
    private CommProperties() {}

    public static Similarity compare(Communicator comm, Communicator other) {
        try (Call call = enter()) {
            long result = call.alloc(Integer.BYTES);
            check(MPI_Comm_compare.call(comm.handle(call), other.handle(call), result));
            return similarity(Mem.getInt(result));
        }
    }

    public static String name(Communicator comm) {
        try (Call call = enter()) {
            long name = call.alloc(MPI_MAX_OBJECT_NAME + 1L);
            check(MPI_Comm_get_name.call(comm.handle(call), name, call.word()));
            return Mem.getString(name);
        }
    }

    public static void setName(Communicator comm, String name) {
        try (Call call = enter()) {
            long text = name.isEmpty() ? call.string(name) : CStrings.of(call, "A name", name, MPI_MAX_OBJECT_NAME);
            check(MPI_Comm_set_name.call(comm.handle(call), text));
        }
    }

    public static Map<String, String> hints(Communicator comm) {
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Comm_get_info.call(comm.handle(call), cell));
            return Hints.take(call, cell);
        }
    }

    public static void setHints(Communicator comm, Map<String, String> hints) {
        try (Call call = enter();
                Hints info = Hints.of(call, hints)) {
            check(MPI_Comm_set_info.call(comm.handle(call), info.handle()));
        }
    }

    static Similarity similarity(int result) {
        if (result == MPI_IDENT) {
            return Similarity.IDENTICAL;
        }
        if (result == MPI_CONGRUENT) {
            return Similarity.CONGRUENT;
        }
        return result == MPI_SIMILAR ? Similarity.SIMILAR : Similarity.UNEQUAL;
    }
}
