package io.github.panampi.mpi.internal.p2p;

import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.mpi.internal.core.Native.refuse;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.CodecException;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.ValueRequest;
import io.github.panampi.mpi.internal.codec.CodecCalls;
import io.github.panampi.mpi.internal.comm.CommRequests;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.request.NativeRequest;
import io.github.panampi.mpi.internal.request.ResultRequest;
import io.github.panampi.raw.neutral.Handles;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A nonblocking receive of an object, which is decoded when the program first asks for it.
 *
 * <p>Its length is not known, and a probe for it would act only while the request is tested: later receives would overtake
 * it, and two ranks that each go on to a blocking send would wait for ever. So it is an ordinary receive, into an
 * {@link ObjectRoom}.
 */
public final class ObjectReceive<T> implements Supplier<T> {
    private final Codec<T> codec;
    private final Status status;
    private byte @Nullable [] bytes;
    private @Nullable T value;
    private @Nullable CodecException failure;

    private ObjectReceive(Codec<T> codec, Status status, byte[] bytes) {
        this.codec = codec;
        this.status = status;
        this.bytes = bytes;
    }

    public static <T> ValueRequest<T> start(Communicator comm, Codec<T> codec, int source, int tag) {
        Objects.requireNonNull(codec, "codec");
        if (source == Comm.PROC_NULL) {
            throw refuse("No object can come from PROC_NULL");
        }
        try (Call call = enter()) {
            long request = call.alloc(Handles.SIZE);
            ObjectRoom room = ObjectRoom.take();
            Region<?> into = Region.of(Buf.bytes(room.memory()));
            try {
                MessageRequests.post(call, comm, room.memory(), into, source, tag, request);
            } catch (RuntimeException | Error e) {
                room.released(call);
                throw e;
            }
            NativeRequest receive = NativeRequest.started(call, NativeRequest.Kind.RECEIVE, request)
                    .into(into);
            return ResultRequest.deferred(
                    receive,
                    CommRequests.joinMessages(comm, room),
                    _ -> new ObjectReceive<>(
                            codec,
                            receive.status(),
                            room.message(receive.status().bytes())));
        }
    }

    @Override
    public synchronized T get() {
        if (status.cancelled()) {
            throw new CancellationException("The receive was cancelled before an object came" + onThisRank());
        }
        if (bytes != null) {
            try {
                value = CodecCalls.decode(codec, bytes, status.source());
            } catch (CodecException e) {
                failure = e;
            }
            bytes = null;
        }
        if (failure != null) {
            throw failure;
        }
        return Objects.requireNonNull(value, "The codec returned null");
    }
}
