package io.github.panampi.shmem.internal.team;

import io.github.panampi.shmem.Reduction;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_barrier;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_alltoall32;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_alltoall64;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_alltoalls32;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_alltoalls64;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_barrier;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_broadcast32;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_broadcast64;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_collect32;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_collect64;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_double_prod_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_double_sum_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_fcollect32;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_fcollect64;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_float_prod_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_float_sum_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_and_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_max_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_min_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_or_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_prod_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_sum_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_xor_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_and_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_max_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_min_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_or_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_prod_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_sum_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_xor_to_all;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_sync;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_sync_deprecated;
import org.jspecify.annotations.Nullable;

/**
 * The collectives of OpenSHMEM 1.4, on PEs that lie a power of two apart. A {@link Rendezvous} comes before each one
 * that moves data, so its {@code pSync} is free again by then.
 *
 * @param space the address of the team's slot
 */
public record ActiveSet(int start, int logStride, int size, long space) implements LibraryTeam {
    private static final boolean SYNC_WAS_RENAMED = shmem_sync_deprecated.available();

    /** Returns the active set of exactly these PEs in this order, or null if there is none. */
    public static @Nullable ActiveSet of(int[] pes, long space) {
        int stride = pes.length == 1 ? 1 : pes[1] - pes[0];
        if (stride < 1 || Integer.bitCount(stride) != 1) {
            return null;
        }
        for (int i = 0; i < pes.length; i++) {
            if (pes[i] != pes[0] + i * stride) {
                return null;
            }
        }
        return new ActiveSet(pes[0], Integer.numberOfTrailingZeros(stride), pes.length, space);
    }

    /** Open MPI counts bytes in ints, and the standard has nothing for elements narrower than an int. */
    @Override
    public boolean carries(Element element, long count) {
        return element.width >= Integer.BYTES && count * element.width <= Integer.MAX_VALUE;
    }

    /** Has the library set up for these PEs now, which it otherwise does in their first collective. */
    public void introduce() {
        pshmem_barrier.call(start, logStride, size, space + TeamSlots.BARRIER_SYNC);
    }

    @Override
    public void barrier() {
        shmem_barrier.call(start, logStride, size, space + TeamSlots.BARRIER_SYNC);
    }

    @Override
    public void sync() {
        if (SYNC_WAS_RENAMED) {
            shmem_sync_deprecated.call(start, logStride, size, space + TeamSlots.BARRIER_SYNC);
        } else {
            shmem_sync.call(start, logStride, size, space + TeamSlots.BARRIER_SYNC);
        }
    }

    @Override
    public void broadcast(Element element, long dest, long source, long count, int root) {
        if (element.width == Long.BYTES) {
            shmem_broadcast64.call(dest, source, count, root, start, logStride, size, dataSync());
        } else {
            shmem_broadcast32.call(dest, source, count, root, start, logStride, size, dataSync());
        }
    }

    @Override
    public void collectEqual(Element element, long dest, long source, long count) {
        if (element.width == Long.BYTES) {
            shmem_fcollect64.call(dest, source, count, start, logStride, size, dataSync());
        } else {
            shmem_fcollect32.call(dest, source, count, start, logStride, size, dataSync());
        }
    }

    @Override
    public void collect(Element element, long dest, long source, long count) {
        if (element.width == Long.BYTES) {
            shmem_collect64.call(dest, source, count, start, logStride, size, dataSync());
        } else {
            shmem_collect32.call(dest, source, count, start, logStride, size, dataSync());
        }
    }

    @Override
    public void allToAll(Element element, long dest, long source, long count) {
        if (element.width == Long.BYTES) {
            shmem_alltoall64.call(dest, source, count, start, logStride, size, dataSync());
        } else {
            shmem_alltoall32.call(dest, source, count, start, logStride, size, dataSync());
        }
    }

    @Override
    public void allToAll(Element element, long dest, long destStride, long source, long sourceStride, long count) {
        if (element.width == Long.BYTES) {
            shmem_alltoalls64.call(dest, source, destStride, sourceStride, count, start, logStride, size, dataSync());
        } else {
            shmem_alltoalls32.call(dest, source, destStride, sourceStride, count, start, logStride, size, dataSync());
        }
    }

    @Override
    public void reducePlainly(Element element, Reduction op, long dest, long source, long count) {
        reducer(element, op)
                .call(dest, source, (int) count, start, logStride, size, space + TeamSlots.WORK, dataSync());
    }

    private interface Reducer {
        void call(long dest, long source, int count, int start, int logStride, int size, long work, long sync);
    }

    private static Reducer reducer(Element element, Reduction op) {
        return switch (element) {
            case INT ->
                switch (op) {
                    case SUM -> shmem_int_sum_to_all::call;
                    case PROD -> shmem_int_prod_to_all::call;
                    case MIN -> shmem_int_min_to_all::call;
                    case MAX -> shmem_int_max_to_all::call;
                    case AND -> shmem_int_and_to_all::call;
                    case OR -> shmem_int_or_to_all::call;
                    case XOR -> shmem_int_xor_to_all::call;
                };
            case LONG ->
                switch (op) {
                    case SUM -> shmem_long_sum_to_all::call;
                    case PROD -> shmem_long_prod_to_all::call;
                    case MIN -> shmem_long_min_to_all::call;
                    case MAX -> shmem_long_max_to_all::call;
                    case AND -> shmem_long_and_to_all::call;
                    case OR -> shmem_long_or_to_all::call;
                    case XOR -> shmem_long_xor_to_all::call;
                };
            case FLOAT ->
                switch (op) {
                    case SUM -> shmem_float_sum_to_all::call;
                    case PROD -> shmem_float_prod_to_all::call;
                    case MIN, MAX, AND, OR, XOR -> throw new IllegalArgumentException(op + " needs integers");
                };
            case DOUBLE ->
                switch (op) {
                    case SUM -> shmem_double_sum_to_all::call;
                    case PROD -> shmem_double_prod_to_all::call;
                    case MIN, MAX, AND, OR, XOR -> throw new IllegalArgumentException(op + " needs integers");
                };
            case BYTE, SHORT, CHAR -> throw new IllegalArgumentException("The library cannot reduce " + element + "s");
        };
    }

    private long dataSync() {
        return space + TeamSlots.DATA_SYNC;
    }
}
