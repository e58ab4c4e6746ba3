package io.github.panampi.shmem.internal.atomic;

import static io.github.panampi.shmem.internal.core.Native.DEFAULT_CONTEXT;

import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int32_atomic_and;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int32_atomic_or;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int32_atomic_xor;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int64_atomic_and;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int64_atomic_or;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int64_atomic_xor;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int_atomic_add;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int_atomic_inc;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_int_atomic_set;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_long_atomic_add;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_long_atomic_inc;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_long_atomic_set;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int32_atomic_and;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int32_atomic_or;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int32_atomic_xor;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int64_atomic_and;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int64_atomic_or;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int64_atomic_xor;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_atomic_add;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_atomic_inc;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_atomic_set;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_atomic_add;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_atomic_inc;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_atomic_set;

/** The atomics that return nothing, on elements of four or eight bytes. */
public enum UpdatingAtomic {
    SET,
    INC,
    ADD,
    AND,
    OR,
    XOR;

    public void apply(Element element, long context, long address, long value, int pe) {
        if (context == DEFAULT_CONTEXT) {
            if (element.width == Long.BYTES) {
                onLong(address, value, pe);
            } else {
                onInt(address, (int) value, pe);
            }
        } else if (element.width == Long.BYTES) {
            onLong(context, address, value, pe);
        } else {
            onInt(context, address, (int) value, pe);
        }
    }

    private void onLong(long address, long value, int pe) {
        switch (this) {
            case SET -> shmem_long_atomic_set.call(address, value, pe);
            case INC -> shmem_long_atomic_inc.call(address, pe);
            case ADD -> shmem_long_atomic_add.call(address, value, pe);
            case AND -> shmem_int64_atomic_and.call(address, value, pe);
            case OR -> shmem_int64_atomic_or.call(address, value, pe);
            case XOR -> shmem_int64_atomic_xor.call(address, value, pe);
        }
    }

    private void onLong(long context, long address, long value, int pe) {
        switch (this) {
            case SET -> shmem_ctx_long_atomic_set.call(context, address, value, pe);
            case INC -> shmem_ctx_long_atomic_inc.call(context, address, pe);
            case ADD -> shmem_ctx_long_atomic_add.call(context, address, value, pe);
            case AND -> shmem_ctx_int64_atomic_and.call(context, address, value, pe);
            case OR -> shmem_ctx_int64_atomic_or.call(context, address, value, pe);
            case XOR -> shmem_ctx_int64_atomic_xor.call(context, address, value, pe);
        }
    }

    private void onInt(long address, int value, int pe) {
        switch (this) {
            case SET -> shmem_int_atomic_set.call(address, value, pe);
            case INC -> shmem_int_atomic_inc.call(address, pe);
            case ADD -> shmem_int_atomic_add.call(address, value, pe);
            case AND -> shmem_int32_atomic_and.call(address, value, pe);
            case OR -> shmem_int32_atomic_or.call(address, value, pe);
            case XOR -> shmem_int32_atomic_xor.call(address, value, pe);
        }
    }

    private void onInt(long context, long address, int value, int pe) {
        switch (this) {
            case SET -> shmem_ctx_int_atomic_set.call(context, address, value, pe);
            case INC -> shmem_ctx_int_atomic_inc.call(context, address, pe);
            case ADD -> shmem_ctx_int_atomic_add.call(context, address, value, pe);
            case AND -> shmem_ctx_int32_atomic_and.call(context, address, value, pe);
            case OR -> shmem_ctx_int32_atomic_or.call(context, address, value, pe);
            case XOR -> shmem_ctx_int32_atomic_xor.call(context, address, value, pe);
        }
    }
}
