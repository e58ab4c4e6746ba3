package io.github.panampi.mpi.internal.comm;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.ValueRequest;
import io.github.panampi.mpi.internal.core.Attributes;
import io.github.panampi.mpi.internal.core.Hints;
import io.github.panampi.mpi.internal.request.CompletionAction;
import io.github.panampi.mpi.internal.request.NativeRequest;
import io.github.panampi.mpi.internal.request.ResultRequest;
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
public final class CommDup {
    private CommDup() {}

    public static Comm now(Communicator comm, @Nullable Map<String, String> hints) {
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            if (hints == null) {
                check(MPI_Comm_dup.call(CommRequests.parent(call, comm), cell));
            } else {
                try (Hints info = Hints.of(call, hints)) {
                    check(MPI_Comm_dup_with_info.call(CommRequests.parent(call, comm), info.handle(), cell));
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

    public static ValueRequest<Comm> start(Communicator comm, @Nullable Map<String, String> hints) {
        try (Call call = enter()) {
            long cell = call.lastingFrame().alloc(Handles.SIZE);
            long request = call.alloc(Handles.SIZE);
            if (hints == null || !MPI_Comm_idup_with_info.available()) {
                check(MPI_Comm_idup.call(CommRequests.parent(call, comm), cell, request));
            } else {
                try (Hints info = Hints.of(call, hints)) {
                    check(MPI_Comm_idup_with_info.call(CommRequests.parent(call, comm), info.handle(), cell, request));
                }
            }
            NativeRequest operation = NativeRequest.started(call, NativeRequest.Kind.COLLECTIVE, request);
            CompletionAction ending = CommRequests.join(comm, operation, operation);
            Attributes copied = new Attributes();
            ValueRequest<Comm> duplicate = ResultRequest.of(operation, ending, completing -> {
                Communicator copy = comm.derive(completing, cell);
                copy.attributes().addAll(copied);
                return copy;
            });
            try {
                copied.addAll(comm.attributes().copy());
            } finally {
                CommRequests.duplicating(comm, operation);
            }
            return duplicate;
        }
    }
}
