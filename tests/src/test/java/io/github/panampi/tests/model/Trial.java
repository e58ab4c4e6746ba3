package io.github.panampi.tests.model;

import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Mpi;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** What one seed draws on one rank: an operation's buffers, the data that they must send and receive, and the check. */
final class Trial implements AutoCloseable {
    /** The sizes in bytes at which panampi or a library changes its way. */
    private static final int[] SMALL = {8, 16, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 12_288, 16_384};

    private static final int[] MEDIUM = {32_768, 65_536, 81_920, 131_072};
    private static final int[] LARGE = {262_144, 524_288, 1 << 20};

    /** Data for the elements of a buffer from an index on, which differs from round to round. */
    private record Flow(Memory memory, int from, IntFunction<byte[]> data) {}

    final Mpi mpi;
    /** Draws the same on every rank. */
    final SplittableRandom shared;
    /** Draws what differs between ranks. */
    final SplittableRandom own;

    final Scope scope;
    final List<Datatype> datatypes = new ArrayList<>();

    private final long seed;
    private final Consumer<String> journal;
    private final List<Memory> memories = new ArrayList<>();
    private final List<Flow> sent = new ArrayList<>();
    private final List<Flow> received = new ArrayList<>();

    /** The journal is told each operation before it starts. */
    Trial(Mpi mpi, long seed, Consumer<String> journal) {
        this.mpi = mpi;
        this.seed = seed;
        this.journal = journal;
        shared = new SplittableRandom(seed);
        own = random(-1, mpi.world().rank());
        scope = mpi.scope();
    }

    /** Returns a generator that every rank can make, for some keys. */
    SplittableRandom random(long... keys) {
        long state = seed;
        for (long key : keys) {
            state = new SplittableRandom(state).nextLong() + key;
        }
        return new SplittableRandom(state);
    }

    static <T> T pick(SplittableRandom random, T[] choices) {
        return choices[random.nextInt(choices.length)];
    }

    <T> T pick(List<T> choices) {
        return choices.get(shared.nextInt(choices.size()));
    }

    /** Draws a number of elements: a few, or about as many as fill one of the sizes that matter. */
    int count(Element element, int pieces) {
        int dice = shared.nextInt(200);
        if (dice < 90) {
            return dice < 8 ? 0 : shared.nextInt(1, 25);
        }
        int[] sizes = dice < 184 ? SMALL : dice < 197 ? MEDIUM : LARGE;
        int count =
                sizes[shared.nextInt(sizes.length)] / element.size / (dice >= 197 || shared.nextBoolean() ? pieces : 1);
        return Math.max(0, count + (shared.nextBoolean() ? shared.nextInt(-1, 2) : shared.nextInt(-16, 17)));
    }

    Memory memory(Element element, int count, int grain, Memory.Views views) {
        Memory memory = Memory.draw(this, element, count, grain, views);
        memories.add(memory);
        return memory;
    }

    /** Returns the data of each round for a message that some keys name. */
    IntFunction<byte[]> data(Element element, int count, long first, long second) {
        return round -> element.draw(random(round, first, second), count);
    }

    void sends(Memory memory, int from, IntFunction<byte[]> data) {
        sent.add(new Flow(memory, from, data));
    }

    void receives(Memory memory, int from, IntFunction<byte[]> data) {
        received.add(new Flow(memory, from, data));
    }

    /** Notes the operation that is about to start, with its buffers. */
    void describe(String operation) {
        journal.accept(operation + " with " + memories);
    }

    /** Fills the buffers that a round sends. */
    void fill(int round) {
        sent.forEach(flow -> flow.memory.set(flow.from, flow.data.apply(round)));
    }

    /** Checks all memory after a round. */
    void check(int round) {
        received.forEach(flow -> flow.memory.expect(flow.from, flow.data.apply(round)));
        memories.forEach(Memory::check);
    }

    /** Runs an operation of one round, checks it, and forgets its buffers. */
    void run(String operation, Runnable action) {
        describe(operation);
        fill(0);
        action.run();
        check(0);
        memories.clear();
        sent.clear();
        received.clear();
    }

    /** Now and then closes the datatypes, which must not affect what is in flight. */
    void perhapsCloseDatatypes() {
        if (own.nextInt(3) == 0) {
            datatypes.forEach(Datatype::close);
        }
    }

    static void expect(Object actual, Object expected, String what) {
        if (!Objects.deepEquals(actual, expected)) {
            throw new AssertionError(
                    actual instanceof byte[]
                            ? "Wrong " + what
                            : "Expected " + what + " " + expected + ", but got " + actual);
        }
    }

    @Override
    public void close() {
        datatypes.forEach(Datatype::close);
        scope.close();
    }
}
