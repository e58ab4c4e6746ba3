package io.github.panampi.shmem.internal.atomic;

import static io.github.panampi.shmem.internal.core.Native.DEFAULT_CONTEXT;

import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int32_atomic_fetch_and;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int32_atomic_fetch_or;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int32_atomic_fetch_xor;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int64_atomic_fetch_and;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int64_atomic_fetch_or;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int64_atomic_fetch_xor;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int_atomic_fetch;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int_atomic_fetch_add;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int_atomic_fetch_inc;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int_atomic_swap;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_long_atomic_fetch;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_long_atomic_fetch_add;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_long_atomic_fetch_inc;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_long_atomic_swap;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int32_atomic_fetch_and;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int32_atomic_fetch_or;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int32_atomic_fetch_xor;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int64_atomic_fetch_and;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int64_atomic_fetch_or;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int64_atomic_fetch_xor;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_atomic_fetch;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_atomic_fetch_add;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_atomic_fetch_inc;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_atomic_swap;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_atomic_fetch;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_atomic_fetch_add;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_atomic_fetch_inc;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_atomic_swap;

/** The atomics that return the old value, on elements of four or eight bytes. */
public enum FetchingAtomic {
    FETCH,
    SWAP,
    FETCH_INC,
    FETCH_ADD,
    FETCH_AND,
    FETCH_OR,
    FETCH_XOR;

    public boolean isBitwise() {
        return this == FETCH_AND || this == FETCH_OR || this == FETCH_XOR;
    }

    public long apply(Element element, long context, long address, long value, int pe) {
        if (element.width == Long.BYTES) {
            return context == DEFAULT_CONTEXT ? onLong(address, value, pe) : onLong(context, address, value, pe);
        }
        return context == DEFAULT_CONTEXT ? onInt(address, (int) value, pe) : onInt(context, address, (int) value, pe);
    }

    private long onLong(long address, long value, int pe) {
        return switch (this) {
            case FETCH -> shmem_long_atomic_fetch.call(address, pe);
            case SWAP -> shmem_long_atomic_swap.call(address, value, pe);
            case FETCH_INC -> shmem_long_atomic_fetch_inc.call(address, pe);
            case FETCH_ADD -> shmem_long_atomic_fetch_add.call(address, value, pe);
            case FETCH_AND -> shmem_int64_atomic_fetch_and.call(address, value, pe);
            case FETCH_OR -> shmem_int64_atomic_fetch_or.call(address, value, pe);
            case FETCH_XOR -> shmem_int64_atomic_fetch_xor.call(address, value, pe);
        };
    }

    private long onLong(long context, long address, long value, int pe) {
        return switch (this) {
            case FETCH -> shmem_ctx_long_atomic_fetch.call(context, address, pe);
            case SWAP -> shmem_ctx_long_atomic_swap.call(context, address, value, pe);
            case FETCH_INC -> shmem_ctx_long_atomic_fetch_inc.call(context, address, pe);
            case FETCH_ADD -> shmem_ctx_long_atomic_fetch_add.call(context, address, value, pe);
            case FETCH_AND -> shmem_ctx_int64_atomic_fetch_and.call(context, address, value, pe);
            case FETCH_OR -> shmem_ctx_int64_atomic_fetch_or.call(context, address, value, pe);
            case FETCH_XOR -> shmem_ctx_int64_atomic_fetch_xor.call(context, address, value, pe);
        };
    }

    private int onInt(long address, int value, int pe) {
        return switch (this) {
            case FETCH -> shmem_int_atomic_fetch.call(address, pe);
            case SWAP -> shmem_int_atomic_swap.call(address, value, pe);
            case FETCH_INC -> shmem_int_atomic_fetch_inc.call(address, pe);
            case FETCH_ADD -> shmem_int_atomic_fetch_add.call(address, value, pe);
            case FETCH_AND -> shmem_int32_atomic_fetch_and.call(address, value, pe);
            case FETCH_OR -> shmem_int32_atomic_fetch_or.call(address, value, pe);
            case FETCH_XOR -> shmem_int32_atomic_fetch_xor.call(address, value, pe);
        };
    }

    private int onInt(long context, long address, int value, int pe) {
        return switch (this) {
            case FETCH -> shmem_ctx_int_atomic_fetch.call(context, address, pe);
            case SWAP -> shmem_ctx_int_atomic_swap.call(context, address, value, pe);
            case FETCH_INC -> shmem_ctx_int_atomic_fetch_inc.call(context, address, pe);
            case FETCH_ADD -> shmem_ctx_int_atomic_fetch_add.call(context, address, value, pe);
            case FETCH_AND -> shmem_ctx_int32_atomic_fetch_and.call(context, address, value, pe);
            case FETCH_OR -> shmem_ctx_int32_atomic_fetch_or.call(context, address, value, pe);
            case FETCH_XOR -> shmem_ctx_int32_atomic_fetch_xor.call(context, address, value, pe);
        };
    }
}
