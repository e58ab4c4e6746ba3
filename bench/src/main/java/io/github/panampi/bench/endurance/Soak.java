package io.github.panampi.bench.endurance;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Request;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;

/** Two ranks that work for a long time, and fail if their resident memory grows. */
final class Soak {
    private static final int MESSAGES = 10_000_000;
    private static final int SCOPES = 100_000;
    private static final int EXCHANGES = 200_000;
    /** The messages that each rank sends in a round. */
    private static final int WINDOW = 500;

    /** Room for the JIT compiler. A leak of one malloc chunk for each message, or 100 bytes for each scope, is more. */
    private static final double FLAT_MIB = 8;
    /** The staging pool's capacity, and as much again for what the C allocator keeps of freed memory. */
    private static final double POOL_MIB = 128;

    private final Mpi mpi;
    private final Comm world;
    private final int peer;

    private Soak(Mpi mpi) {
        this.mpi = mpi;
        this.world = mpi.world();
        this.peer = 1 - world.rank();
    }

    static void main() {
        Mpi.run(mpi -> {
            Soak soak = new Soak(mpi);
            soak.staysFlat(MESSAGES + " messages", MESSAGES / (2 * WINDOW), soak::exchange);
            soak.staysFlat(SCOPES + " scopes", SCOPES, soak::useScope);
            soak.staysFlat(EXCHANGES + " mixed exchanges", EXCHANGES, soak::exchangeMixed);
            soak.stagingIsBounded();
        });
    }

    /** The first rounds fill the pools and compile the code, and come on top of those that are measured. */
    private void staysFlat(String what, int rounds, IntConsumer round) throws IOException {
        for (int i = 0; i < rounds / 4; i++) {
            round.accept(i);
        }
        double before = residentMib();
        for (int i = 0; i < rounds; i++) {
            round.accept(i);
        }
        check(what, before, FLAT_MIB);
    }

    /** Heap arrays, so that every message is staged: one blocking exchange, and the rest nonblocking. */
    private void exchange(int round) {
        long[] received = new long[WINDOW];
        List<Request> requests = new ArrayList<>();
        Buf<long[]> sent = Buf.of(new long[] {round + 1L});
        for (int i = 1; i < WINDOW; i++) {
            requests.add(world.irecv(Buf.of(received).slice(i, 1), peer, 0));
            requests.add(world.isend(sent, peer, 0));
        }
        world.sendRecv(sent, peer, 1, Buf.of(received).slice(0, 1), peer, 1);
        Request.awaitAll(requests);
        for (long value : received) {
            if (value != round + 1L) {
                throw new AssertionError("Round " + round + " received " + value);
            }
        }
    }

    /** Each scope carries one message, and closes with another receive pending. */
    private void useScope(int round) {
        try (Scope scope = mpi.scope()) {
            Buf<long[]> into = scope.allocate(Type.LONG, 512);
            Request receive = mpi.self().irecv(into, 0, 0);
            mpi.self().send(Buf.of(new long[] {round}), 0, 0);
            receive.await();
            mpi.self().irecv(into, 0, 1);
        }
    }

    /** Each has a datatype of its own, and pieces of two types. */
    private void exchangeMixed(int round) {
        try (Datatype spaced = Datatype.of(Type.INT).vector(2, 1, 2)) {
            List<Buf<?>> sent = new ArrayList<>(List.of(Buf.of(new double[] {round})));
            List<Buf<?>> received = new ArrayList<>(List.of(Buf.of(new double[1])));
            sent.add(peer, spaced.over(Buf.of(new int[3]), 1));
            received.add(peer, Buf.of(new int[2]));
            world.nonblocking().allToAllW(sent, received).await();
        }
    }

    private void stagingIsBounded() throws IOException {
        double before = residentMib();
        stage(512L << 20, 1);
        check("one staged message of 512 MiB", before, FLAT_MIB);
        for (long bytes = 1 << 10; bytes <= 32 << 20; bytes *= 2) {
            stage(bytes, 8);
        }
        check("staged messages of 1 KiB to 32 MiB, 16 at a time", before, POOL_MIB);
    }

    /** Nonblocking operations copy the memory of a program's own arena. */
    private void stage(long bytes, int pairs) {
        try (Arena arena = Arena.ofConfined()) {
            List<Request> requests = new ArrayList<>();
            Buf<byte[]> all = Buf.bytes(arena.allocate(Math.max(2L * pairs * bytes, 64L << 20)));
            for (int i = 0; i < pairs; i++) {
                requests.add(world.irecv(all.slice(2L * i * bytes, bytes), peer, 0));
                requests.add(world.isend(all.slice((2L * i + 1) * bytes, bytes), peer, 0));
            }
            Request.awaitAll(requests);
        }
    }

    private void check(String what, double before, double limit) throws IOException {
        double growth = world.allReduce(residentMib() - before, Op.MAX);
        if (world.rank() == 0) {
            System.out.printf(Locale.ROOT, "%s: %+.1f MiB on %.0f MiB resident%n", what, growth, before);
            if (growth > limit) {
                throw new AssertionError("That is more than " + limit + " MiB");
            }
        }
    }

    private static double residentMib() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                .findFirst()
                .orElseThrow();
    }
}
