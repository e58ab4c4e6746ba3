package io.github.panampi.mpi.internal.request;

import io.github.panampi.mpi.Status;
import java.util.Optional;

/** A send and a receive as one request. Open MPI 4 has no {@code MPI_Isendrecv}, and this way all libraries act alike. */
public final class SendRecvRequest implements CompositeRequest {
    private final NativeRequest send;
    private final NativeRequest receive;

    public SendRecvRequest(NativeRequest send, NativeRequest receive) {
        this.send = send;
        this.receive = receive;
    }

    @Override
    public boolean active() {
        return send.open() || receive.open();
    }

    @Override
    public Status await() {
        send.await();
        return receive.await();
    }

    @Override
    public boolean test() {
        return send.test() && receive.test();
    }

    @Override
    public Optional<Status> peek() {
        return send.peek().isPresent() ? receive.peek() : Optional.empty();
    }

    @Override
    public void cancel() {
        send.cancel();
    }

    @Override
    public void close() {
        receive.close();
        send.close();
    }
}
