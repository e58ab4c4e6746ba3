package io.github.panampi.samples.guide;

import static io.github.panampi.samples.guide.Guide.expect;

import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.pool.Shared;
import io.github.panampi.mpi.pool.TaskPool;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The examples of docs/task-pool.md. */
final class TaskPoolGuide {
    private TaskPoolGuide() {}

    static void run(Comm world) throws Exception {
        map(world, List.of(BigInteger.valueOf(8191), BigInteger.valueOf(2047)));
        share(world);
    }

    private static void map(Comm world, List<BigInteger> candidates) throws Exception {
        List<Boolean> isPrime = new ArrayList<>();
        TaskPool.run(world, pool -> {
            pool.map(candidates.stream(), candidate -> candidate.isProbablePrime(100))
                    .forEach(isPrime::add);
        });
        expect(world.rank() == 0 ? List.of(true, false) : List.of(), isPrime);
    }

    private static void share(Comm world) throws Exception {
        List<byte[]> hashes = new ArrayList<>();
        TaskPool.run(world, pool -> {
            Shared<byte[]> data = pool.share(new byte[16 << 20]);
            Shared<MessageDigest> digest = pool.onEachWorker(() -> MessageDigest.getInstance("SHA-256"));

            CompletableFuture<byte[]> hash = pool.submit(() -> digest.get().digest(data.get()));
            hashes.add(hash.get());
        });
        if (world.rank() == 0) {
            expect(MessageDigest.getInstance("SHA-256").digest(new byte[16 << 20]), hashes.getFirst());
        }
    }
}
