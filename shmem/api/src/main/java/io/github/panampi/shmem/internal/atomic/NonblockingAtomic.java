package io.github.panampi.shmem.internal.atomic;

import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int32_atomic_compare_swap_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int32_atomic_fetch_add_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int32_atomic_fetch_and_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int32_atomic_fetch_inc_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int32_atomic_fetch_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int32_atomic_fetch_or_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int32_atomic_fetch_xor_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int32_atomic_swap_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int64_atomic_compare_swap_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int64_atomic_fetch_add_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int64_atomic_fetch_and_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int64_atomic_fetch_inc_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int64_atomic_fetch_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int64_atomic_fetch_or_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int64_atomic_fetch_xor_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int64_atomic_swap_nbi;

/** The library's own nonblocking atomics. They write the old value to an address, by the end of the next quiet. */
public final class NonblockingAtomic {
    private NonblockingAtomic() {}

    public static void start(
            FetchingAtomic atomic, Element element, long context, long fetched, long address, long value, int pe) {
        if (element.width == Long.BYTES) {
            onLong(atomic, context, fetched, address, value, pe);
        } else {
            onInt(atomic, context, fetched, address, (int) value, pe);
        }
    }

    public static void compareSwap(
            Element element, long context, long fetched, long address, long expected, long value, int pe) {
        if (element.width == Long.BYTES) {
            shmem_ctx_int64_atomic_compare_swap_nbi.call(context, fetched, address, expected, value, pe);
        } else {
            shmem_ctx_int32_atomic_compare_swap_nbi.call(context, fetched, address, (int) expected, (int) value, pe);
        }
    }

    private static void onLong(FetchingAtomic atomic, long context, long fetched, long address, long value, int pe) {
        switch (atomic) {
            case FETCH -> shmem_ctx_int64_atomic_fetch_nbi.call(context, fetched, address, pe);
            case SWAP -> shmem_ctx_int64_atomic_swap_nbi.call(context, fetched, address, value, pe);
            case FETCH_INC -> shmem_ctx_int64_atomic_fetch_inc_nbi.call(context, fetched, address, pe);
            case FETCH_ADD -> shmem_ctx_int64_atomic_fetch_add_nbi.call(context, fetched, address, value, pe);
            case FETCH_AND -> shmem_ctx_int64_atomic_fetch_and_nbi.call(context, fetched, address, value, pe);
            case FETCH_OR -> shmem_ctx_int64_atomic_fetch_or_nbi.call(context, fetched, address, value, pe);
            case FETCH_XOR -> shmem_ctx_int64_atomic_fetch_xor_nbi.call(context, fetched, address, value, pe);
        }
    }

    private static void onInt(FetchingAtomic atomic, long context, long fetched, long address, int value, int pe) {
        switch (atomic) {
            case FETCH -> shmem_ctx_int32_atomic_fetch_nbi.call(context, fetched, address, pe);
            case SWAP -> shmem_ctx_int32_atomic_swap_nbi.call(context, fetched, address, value, pe);
            case FETCH_INC -> shmem_ctx_int32_atomic_fetch_inc_nbi.call(context, fetched, address, pe);
            case FETCH_ADD -> shmem_ctx_int32_atomic_fetch_add_nbi.call(context, fetched, address, value, pe);
            case FETCH_AND -> shmem_ctx_int32_atomic_fetch_and_nbi.call(context, fetched, address, value, pe);
            case FETCH_OR -> shmem_ctx_int32_atomic_fetch_or_nbi.call(context, fetched, address, value, pe);
            case FETCH_XOR -> shmem_ctx_int32_atomic_fetch_xor_nbi.call(context, fetched, address, value, pe);
        }
    }
}
