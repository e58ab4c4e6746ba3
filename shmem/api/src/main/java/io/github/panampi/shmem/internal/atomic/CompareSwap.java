package io.github.panampi.shmem.internal.atomic;

import static io.github.panampi.shmem.internal.core.Native.DEFAULT_CONTEXT;

import io.github.panampi.shmem.Reduction;
import io.github.panampi.shmem.internal.core.Arithmetic;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.internal.heap.NativeContext;
import io.github.panampi.shmem.internal.vendor.IntCompareSwap;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_ctx_int_atomic_compare_swap;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_ctx_long_atomic_compare_swap;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int_atomic_compare_swap;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_long_atomic_compare_swap;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_atomic_compare_swap;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_atomic_compare_swap;

/** The atomic compare-and-swap, and the atomics that are built from it where the library gets them wrong. Each has its element's own width. */
public final class CompareSwap {
    private CompareSwap() {}

    public static long apply(Element element, NativeContext channel, long address, long expected, long value, int pe) {
        if (element == Element.LONG) {
            return ofLong(channel.handle, address, expected, value, pe);
        }
        if (!channel.heap.abilities.intCompareSwap()) {
            return IntCompareSwap.call(channel.handle, address, (int) expected, (int) value, pe);
        }
        return channel.handle == DEFAULT_CONTEXT
                ? shmem_int_atomic_compare_swap.call(address, (int) expected, (int) value, pe)
                : shmem_ctx_int_atomic_compare_swap.call(channel.handle, address, (int) expected, (int) value, pe);
    }

    private static long ofLong(long context, long address, long expected, long value, int pe) {
        return context == DEFAULT_CONTEXT
                ? shmem_long_atomic_compare_swap.call(address, expected, value, pe)
                : shmem_ctx_long_atomic_compare_swap.call(context, address, expected, value, pe);
    }

    /** Applies a bitwise atomic to an element, and returns its old value. Tools see only the first attempt. */
    public static long bitwise(
            FetchingAtomic atomic, Element element, NativeContext channel, long address, long value, int pe) {
        Reduction op = atomic == FetchingAtomic.FETCH_AND
                ? Reduction.AND
                : atomic == FetchingAtomic.FETCH_OR ? Reduction.OR : Reduction.XOR;
        long guess = 0;
        long seen = apply(element, channel, address, guess, Arithmetic.combine(op, Element.LONG, guess, value), pe);
        while (seen != guess) {
            guess = seen;
            seen = retry(element, channel, address, guess, Arithmetic.combine(op, Element.LONG, guess, value), pe);
        }
        return seen;
    }

    private static long retry(Element element, NativeContext channel, long address, long expected, long value, int pe) {
        long context = channel.explicitHandle();
        if (element == Element.LONG) {
            return pshmem_ctx_long_atomic_compare_swap.call(context, address, expected, value, pe);
        }
        return channel.heap.abilities.intCompareSwap()
                ? pshmem_ctx_int_atomic_compare_swap.call(context, address, (int) expected, (int) value, pe)
                : IntCompareSwap.unseenByTools(context, address, (int) expected, (int) value, pe);
    }
}
