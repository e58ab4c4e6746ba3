package io.github.panampi.mpi.internal.op;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;

import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.datatype.Datatypes;
import io.github.panampi.raw.neutral.Calls;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the arithmetic on bytes, shorts and chars Java's, where a library's is wrong. Open MPI's vector code saturates
 * their sums (100 + 100 gives 127), and MPICH 4.0 compares chars as signed.
 *
 * <p>Whether that happens depends on the processor and the build, so each operation is tried on each type when it is
 * first used. For lengths at which it fails, a Java function takes its place.
 */
@SuppressWarnings("EnumOrdinal") // A table by ordinal, since it is read in every reduction.
public final class NarrowArithmetic {
    /** Longer than any vector register. */
    private static final int LONGEST_TRIAL = 512;

    private static final List<Type<?>> TYPES = List.of(Type.BYTE, Type.SHORT, Type.CHAR);
    private static final @Nullable Verdict[][] VERDICTS = new Verdict[PredefinedOp.MAX.ordinal() + 1][TYPES.size()];

    /** The longest count that the library gets right, and the operation for longer ones. */
    private record Verdict(long longestRight, @Nullable JavaOp substitute) {}

    private NarrowArithmetic() {}

    /** Returns a native operation that is right for so many elements. */
    public static long handle(PredefinedOp op, Type<?> type, long count) {
        return trusted(op, type, count)
                ? op.handle(type)
                : Objects.requireNonNull(verdict(op, type).substitute).handle();
    }

    /** Tells whether the library's own operation is right for so many elements. */
    public static boolean trusted(PredefinedOp op, Type<?> type, long count) {
        return count <= longestRight(op, type);
    }

    /** Returns the most elements on which the library's own operation is right. */
    public static long longestRight(PredefinedOp op, Type<?> type) {
        return !PredefinedOp.isNarrow(type) || op.compareTo(PredefinedOp.MAX) > 0
                ? Long.MAX_VALUE
                : verdict(op, type).longestRight;
    }

    /** Throws unless the library's own operation is right, for a call that can take no other. */
    public static void requireTrusted(PredefinedOp op, Type<?> type, long count) {
        if (!trusted(op, type, count)) {
            throw new UnsupportedOperationException(RUNTIME.describe() + " gets Op." + op + " wrong on more than "
                    + verdict(op, type).longestRight + " elements of type " + type
                    + ", and this call can take no substitute: use ints" + onThisRank());
        }
    }

    private static synchronized Verdict verdict(PredefinedOp op, Type<?> type) {
        Verdict verdict = VERDICTS[op.ordinal()][TYPES.indexOf(type)];
        if (verdict == null || (verdict.substitute != null && verdict.substitute.freed())) {
            verdict = judge(op, type);
            VERDICTS[op.ordinal()][TYPES.indexOf(type)] = verdict;
        }
        return verdict;
    }

    private static Verdict judge(PredefinedOp op, Type<?> type) {
        OpFunction java = new OpFunction.OfInts(
                switch (op) {
                    case SUM -> Integer::sum;
                    case PROD -> (a, b) -> a * b;
                    case MIN -> Math::min;
                    default -> Math::max;
                });
        for (int count = 1; count <= LONGEST_TRIAL; count *= 2) {
            if (!agrees(op, type, java, count)) {
                return new Verdict(
                        count / 2, JavaOp.create((left, right, n, _) -> java.combine(type, left, right, n), true));
            }
        }
        return new Verdict(Long.MAX_VALUE, null);
    }

    private static boolean agrees(PredefinedOp op, Type<?> type, OpFunction java, int count) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment left = arena.allocate(type.layout(), count).fill((byte) 0x70);
            // The first overflows a signed sum; the second an unsigned one, and has the sign bit set.
            for (byte pattern : new byte[] {0x70, (byte) 0xA0}) {
                MemorySegment theirs = arena.allocate(type.layout(), count).fill(pattern);
                MemorySegment ours = arena.allocate(type.layout(), count).fill(pattern);
                check(Calls.PMPI_Reduce_local.call(left, theirs, count, Datatypes.of(type), op.handle(type)));
                java.combine(type, left.address(), ours.address(), count);
                if (theirs.mismatch(ours) >= 0) {
                    return false;
                }
            }
            return true;
        }
    }
}
