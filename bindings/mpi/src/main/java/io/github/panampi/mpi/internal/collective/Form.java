package io.github.panampi.mpi.internal.collective;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.raw.neutral.Calls.MPI_Wait;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;
import static io.github.panampi.raw.neutral.Constants.MPI_INFO_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Features;
import io.github.panampi.mpi.internal.core.Hints;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.datatype.OperationTypes;
import io.github.panampi.mpi.internal.datatype.PackedType;
import io.github.panampi.mpi.internal.faults.Fault;
import io.github.panampi.mpi.internal.request.NativePersistent;
import io.github.panampi.mpi.internal.request.NativeRequest;
import io.github.panampi.mpi.internal.vendor.DeviceLimits;
import io.github.panampi.raw.neutral.Forms.Kind;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which of its three forms a collective operation takes. Each operation is written once: it takes its memory from
 * {@link #frame}, passes the {@link #kind} to its method in {@code Forms}, and returns {@link #finish}.
 *
 * <p>A function that makes a request writes it to {@code call.word()}.
 *
 * @param <R> what the operation returns
 */
public abstract class Form<R> {
    public static final Form<Boolean> BLOCKING = new Form<>(Kind.BLOCKING) {
        @Override
        Boolean finish(Call call, Frame frame, int code) {
            check(code);
            frame.copyBack();
            return true;
        }

        // Between groups, Open MPI's blocking functions count all ranks' pieces in one rank's datatype, and its
        // nonblocking ones do not. A C rank would not follow.
        @Override
        Form<Boolean> forVaryingPieces(Communicator comm) {
            return comm.isInter() && Fault.INTER_PIECES_MISCOUNTED.present() && comm.allJava() ? awaited() : this;
        }
    };

    final Kind kind;

    private Form(Kind kind) {
        this.kind = kind;
    }

    private static Form<Boolean> awaited() {
        return new Form<>(Kind.NONBLOCKING) {
            @Override
            Boolean finish(Call call, Frame frame, int code) {
                check(code);
                return BLOCKING.finish(call, frame, MPI_Wait.call(call.word(), NativeStatus.alloc(call, 1)));
            }
        };
    }

    public static Form<Request> nonblocking() {
        return new Form<>(Kind.NONBLOCKING) {
            @Override
            Request finish(Call call, Frame frame, int code) {
                check(code);
                return NativeRequest.started(call, NativeRequest.Kind.COLLECTIVE, call.word());
            }
        };
    }

    /** Returns the form for one operation. */
    public static Form<PersistentRequest> persistent(Map<String, String> hints) {
        Features.require(Feature.PERSISTENT_COLLECTIVES);
        return new Form<>(Kind.PERSISTENT) {
            private @Nullable Hints info;
            private @Nullable OperationTypes types;

            @Override
            long keep(Call call, long datatype) {
                if (types == null) {
                    types = new OperationTypes(call.lastingFrame());
                }
                return types.copy(call, datatype);
            }

            @Override
            long hints(Call call) {
                info = Hints.of(call, hints);
                return info.handle();
            }

            @Override
            PersistentRequest finish(Call call, Frame frame, int code) {
                try (Hints _ = info) {
                    check(code);
                    return NativePersistent.created(call, NativeRequest.Kind.COLLECTIVE, call.word());
                }
            }
        };
    }

    /** Returns the form for a gather, scatter or all-gather of pieces of any size. */
    Form<R> forVaryingPieces(Communicator comm) {
        return this;
    }

    /** Returns the frame that lasts as long as the operation. */
    final Frame frame(Call call) {
        return switch (kind) {
            case BLOCKING -> call;
            case NONBLOCKING -> call.lastingFrame();
            case PERSISTENT -> call.lastingFrame().startingLater();
        };
    }

    /**
     * Tells whether an all-to-all of varying pieces may be given {@code MPI_IN_PLACE}, or must send a copy. With a request,
     * Open MPI hangs on an empty piece, and MPICH 4.0 mixes the pieces up.
     */
    final boolean exchangesInPlace() {
        return kind == Kind.BLOCKING;
    }

    /** Returns a buffer's datatype. One that the standard ignores is still valid, since libraries and tools look. */
    static long datatype(Call call, @Nullable Region<?> buffer, boolean sending) {
        return buffer == null ? MPI_BYTE : PackedType.datatype(call, buffer, sending);
    }

    /** Returns what to pass for a datatype that may be freed before the operation is. */
    long keep(Call call, long datatype) {
        return datatype;
    }

    /** Returns the hints for the native call, which must follow at once. Its buffers have all been passed by now. */
    final long info(Call call) {
        if (kind != Kind.BLOCKING) {
            DeviceLimits.checkCollectiveRequest(call.lastingFrame());
        }
        return hints(call);
    }

    long hints(Call call) {
        return MPI_INFO_NULL;
    }

    /** Takes the native function's return code, and delivers the results or makes the request. */
    abstract R finish(Call call, Frame frame, int code);
}
