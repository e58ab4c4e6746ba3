package io.github.panampi.mpi.internal.request;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.mpi.Status;
import java.util.List;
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

    /** Returns the send and the receive. */
    public List<NativeRequest> operations() {
        return List.of(send, receive);
    }

    @Override
    public boolean ready(Call call) {
        return send.settled(call) && receive.settled(call);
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
