package io.github.panampi.samples.guide;

import static io.github.panampi.samples.guide.Guide.expect;

import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.pool.TaskPool;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The examples of docs/objects.md. */
final class ObjectsGuide {
    private static final int TAG = 0;

    private ObjectsGuide() {}

    static void run(Comm world) throws Exception {
        objects(world, 1 - world.rank());
        pool(world, List.of(BigInteger.valueOf(8191), BigInteger.valueOf(2047)));
    }

    private static void objects(Comm world, int peer) {
        Request sent = world.isendObject("grüezi", Codec.utf8(), peer, TAG);
        String text = world.recvObject(Codec.utf8(), peer, TAG);
        sent.await();

        record Job(String name, List<Double> weights) implements Serializable {}
        Job known = world.rank() == 0 ? new Job("tides", List.of(0.5)) : null;
        Job job = world.broadcastObject(known, Codec.serialized(Job.class), 0);

        expect("grüezi", text);
        expect(new Job("tides", List.of(0.5)), job);
    }

    private static void pool(Comm world, List<BigInteger> candidates) throws Exception {
        List<Boolean> isPrime = new ArrayList<>();
        TaskPool.run(world, pool -> {
            List<CompletableFuture<Boolean>> answers = new ArrayList<>();
            for (BigInteger candidate : candidates) {
                answers.add(pool.submit(() -> candidate.isProbablePrime(100)));
            }
            for (CompletableFuture<Boolean> answer : answers) {
                isPrime.add(answer.get());
            }
        });
        expect(world.rank() == 0 ? List.of(true, false) : List.of(), isPrime);
    }
}
