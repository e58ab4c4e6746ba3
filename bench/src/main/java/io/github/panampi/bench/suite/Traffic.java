package io.github.panampi.bench.suite;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;

import io.github.panampi.bench.harness.Rival;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Comm;
import java.lang.foreign.MemorySegment;
import java.util.function.DoubleUnaryOperator;

/** A buffer to send from and one to receive into, filled with numbers that depend on the round and the place. */
final class Traffic implements Rival.Payload {
    static final int PAGE = 4096;
    private static final int ARRAY_HEADER = 16;

    /** What a rank's receive buffer holds after a round. */
    enum Outcome {
        /** The other rank's data. */
        EXCHANGED,
        /** Rank 0's data on rank 1, and nothing on rank 0. */
        STREAMED,
        /** Rank 1's data on rank 0, and nothing on rank 1. */
        FETCHED,
        /** The sum of both ranks' data. */
        SUMMED,
        /** One half of each rank's data. */
        TRANSPOSED
    }

    private static int rank;

    final Buf<byte[]> out;
    final Buf<byte[]> in;
    private final Outcome outcome;

    Traffic(Buf<byte[]> out, Buf<byte[]> in, Outcome outcome) {
        this.out = out;
        this.in = in;
        this.outcome = outcome;
    }

    /** Tells all traffic of this process which rank it is on. */
    static void belongTo(Comm world) {
        rank = world.rank();
    }

    static Traffic inScope(Scope scope, int bytes, Outcome outcome) {
        return new Traffic(Buf.bytes(scope.allocate(bytes, PAGE)), Buf.bytes(scope.allocate(bytes, PAGE)), outcome);
    }

    /** Returns native memory that begins 16 bytes into a cache line, as a long array or a block from malloc does. */
    static Traffic likeAnArray(Scope scope, int bytes, Outcome outcome) {
        Traffic whole = inScope(scope, bytes + ARRAY_HEADER, outcome);
        return new Traffic(whole.out.slice(ARRAY_HEADER, bytes), whole.in.slice(ARRAY_HEADER, bytes), outcome);
    }

    static Traffic onHeap(int bytes, Outcome outcome) {
        return new Traffic(Buf.of(new byte[bytes]), Buf.of(new byte[bytes]), outcome);
    }

    Traffic first(int bytes) {
        return new Traffic(out.slice(0, bytes), in.slice(0, bytes), outcome);
    }

    private static double value(int round, int rank, double index) {
        return 1 + rank + 2 * (round + index);
    }

    @Override
    public void prepare(int round) {
        MemorySegment data = out.segment();
        for (int i = 0; i < data.byteSize() / Double.BYTES; i++) {
            data.setAtIndex(JAVA_DOUBLE_UNALIGNED, i, value(round, rank, i));
        }
        in.segment().fill((byte) 0);
    }

    @Override
    public void check(int round, int repeats) {
        MemorySegment data = in.segment();
        int count = (int) (data.byteSize() / Double.BYTES);
        int half = count / 2;
        DoubleUnaryOperator expected = switch (outcome) {
            case EXCHANGED -> i -> value(round, 1 - rank, i);
            case STREAMED -> i -> rank == 1 ? value(round, 0, i) : 0;
            case FETCHED -> i -> rank == 0 ? value(round, 1, i) : 0;
            case SUMMED -> i -> value(round, 0, i) + value(round, 1, i);
            case TRANSPOSED ->
                i -> i < half ? value(round, 0, rank * half + i) : value(round, 1, rank * half + i - half);
        };
        for (int i = 0; i < count; i++) {
            double found = data.getAtIndex(JAVA_DOUBLE_UNALIGNED, i);
            if (found != expected.applyAsDouble(i)) {
                throw new IllegalStateException(
                        "Rank " + rank + " has " + found + " at " + i + ", not " + expected.applyAsDouble(i));
            }
        }
    }
}
