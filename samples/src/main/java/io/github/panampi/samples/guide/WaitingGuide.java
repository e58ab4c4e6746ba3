package io.github.panampi.samples.guide;

import static io.github.panampi.samples.guide.Guide.expect;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The examples of docs/waiting.md. */
final class WaitingGuide {
    private static final int TAG = 0;

    private WaitingGuide() {}

    static void run(Comm world) throws InterruptedException {
        int peer = 1 - world.rank();
        double[] values = new double[3];
        Request first = world.isend(Buf.of(new double[] {1, 2, 3}), peer, TAG);

        Request request = world.irecv(Buf.of(values), peer, TAG);
        Optional<Status> done = request.await(Duration.ofSeconds(10));
        if (done.isEmpty()) {
            request.close(); // or wait again
        }
        expect(new double[] {1, 2, 3}, values);

        CompletableFuture<Double> sum = world.irecv(Buf.of(values), peer, TAG)
                .toFuture()
                .orTimeout(10, TimeUnit.SECONDS)
                .thenApply(_ -> Arrays.stream(values).sum());
        world.send(Buf.of(new double[] {4, 5, 6}), peer, TAG);
        expect(15.0, sum.join());
        first.await();
    }
}
