package io.github.panampi.shmem;

import io.github.panampi.shmem.raw.neutral.Calls.pshmem_ctx_long_atomic_compare_swap;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int_atomic_compare_swap;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_long_atomic_compare_swap;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_atomic_compare_swap;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_atomic_compare_swap;
import java.nio.ByteOrder;

/** The atomic compare-and-swap, and the atomics that are built from that of longs where the library gets them wrong. */
final class CompareSwap {
    private static final long LOW_HALF = 0xFFFF_FFFFL;

    private CompareSwap() {}

    static long apply(Element element, Channel channel, long address, long expected, long value, int pe) {
        if (element == Element.LONG) {
            return ofLong(channel.handle, address, expected, value, pe);
        }
        if (!channel.heap.abilities.intCompareSwap()) {
            return ofHalfWord(channel, address, expected & LOW_HALF, value & LOW_HALF, pe);
        }
        return channel.handle == Channel.DEFAULT
                ? shmem_int_atomic_compare_swap.call(address, (int) expected, (int) value, pe)
                : shmem_ctx_int_atomic_compare_swap.call(channel.handle, address, (int) expected, (int) value, pe);
    }

    private static long ofLong(long context, long address, long expected, long value, int pe) {
        return context == Channel.DEFAULT
                ? shmem_long_atomic_compare_swap.call(address, expected, value, pe)
                : shmem_ctx_long_atomic_compare_swap.call(context, address, expected, value, pe);
    }

    /** Applies a bitwise atomic to the word that holds an element, and returns the element's old value. */
    static long bitwise(Fetching atomic, Element element, Channel channel, long address, long value, int pe) {
        long word = address & -Long.BYTES;
        int shift = element == Element.LONG ? 0 : shiftOf(address);
        long mine = element == Element.LONG ? -1 : LOW_HALF << shift;
        long operand = ((value << shift) & mine) | (atomic == Fetching.FETCH_AND ? ~mine : 0);
        Reduction op = atomic == Fetching.FETCH_AND
                ? Reduction.AND
                : atomic == Fetching.FETCH_OR ? Reduction.OR : Reduction.XOR;
        long guess = 0;
        long seen = ofLong(channel.handle, word, guess, op.combine(Element.LONG, guess, operand), pe);
        while (seen != guess) {
            guess = seen;
            long wanted = op.combine(Element.LONG, guess, operand);
            seen = pshmem_ctx_long_atomic_compare_swap.call(channel.explicitHandle(), word, guess, wanted, pe);
        }
        return seen >>> shift;
    }

    /** Returns the position of an int's lowest bit in its word. */
    private static int shiftOf(long address) {
        boolean first = address % Long.BYTES == 0;
        return first == (ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN) ? 0 : Integer.SIZE;
    }

    /** Swaps the whole word around the int, and tries again for as long as only the other half was guessed wrong. */
    private static int ofHalfWord(Channel channel, long address, long expected, long value, int pe) {
        long word = address & -Long.BYTES;
        int shift = shiftOf(address);
        long mine = LOW_HALF << shift;
        long guess = expected << shift;
        long seen = ofLong(channel.handle, word, guess, value << shift, pe);
        while (seen != guess && (seen & mine) == (guess & mine)) {
            guess = seen;
            long wanted = (guess & ~mine) | (value << shift);
            seen = pshmem_ctx_long_atomic_compare_swap.call(channel.explicitHandle(), word, guess, wanted, pe);
        }
        return (int) (seen >>> shift);
    }
}
