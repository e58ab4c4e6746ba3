package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_dup;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_dup_with_info;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_idup;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_idup_with_info;
import io.github.panampi.raw.neutral.Handles;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Duplicates communicators. The attributes are copied after the native call, so that a copy function that throws on one
 * rank leaves no other waiting.
 */
final class Duplicating {
    private Duplicating() {}

    static Comm now(Communicator comm, @Nullable Map<String, String> hints) {
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            if (hints == null) {
                check(MPI_Comm_dup.call(Dependents.parent(call, comm), cell));
            } else {
                try (Hints info = Hints.of(call, hints)) {
                    check(MPI_Comm_dup_with_info.call(Dependents.parent(call, comm), info.handle(), cell));
                }
            }
            Communicator copy = comm.derive(call, cell);
            try {
                copy.attributes().addAll(comm.attributes().copy());
            } catch (RuntimeException | Error e) {
                copy.close();
                throw e;
            }
            return copy;
        }
    }

    static ValueRequest<Comm> start(Communicator comm, @Nullable Map<String, String> hints) {
        try (Call call = enter()) {
            long cell = call.lastingFrame().alloc(Handles.SIZE);
            long request = call.alloc(Handles.SIZE);
            if (hints == null || !MPI_Comm_idup_with_info.available()) {
                check(MPI_Comm_idup.call(Dependents.parent(call, comm), cell, request));
            } else {
                try (Hints info = Hints.of(call, hints)) {
                    check(MPI_Comm_idup_with_info.call(Dependents.parent(call, comm), info.handle(), cell, request));
                }
            }
            Operation operation = Operation.started(call, Operation.Kind.COLLECTIVE, request);
            Epilogue ending = Dependents.join(comm, operation, operation);
            Attributes copied = new Attributes();
            ValueRequest<Comm> duplicate = Valued.of(operation, ending, completing -> {
                Communicator copy = comm.derive(completing, cell);
                copy.attributes().addAll(copied);
                return copy;
            });
            try {
                copied.addAll(comm.attributes().copy());
            } finally {
                Dependents.duplicating(comm, operation);
            }
            return duplicate;
        }
    }
}
