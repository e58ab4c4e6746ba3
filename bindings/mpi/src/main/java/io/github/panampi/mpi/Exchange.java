package io.github.panampi.mpi;

import java.util.Optional;

/** A send and a receive as one request. Open MPI 4 has no {@code MPI_Isendrecv}, and this way all libraries act alike. */
final class Exchange implements Composite {
    private final Operation send;
    private final Operation receive;

    Exchange(Operation send, Operation receive) {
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
