package io.github.panampi.shmem.internal.team;

import static io.github.panampi.shmem.internal.core.Native.onThisPe;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_TEAM_INVALID;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.shmem.Reduction;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_quiet;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_alltoallmem;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_alltoallsmem;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_broadcastmem;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_collectmem;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_double_prod_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_double_sum_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_fcollectmem;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_float_prod_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_float_sum_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int32_and_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int32_max_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int32_min_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int32_or_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int32_prod_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int32_sum_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int32_xor_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int64_and_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int64_max_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int64_min_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int64_or_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int64_prod_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int64_sum_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int64_xor_reduce;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_alltoalls;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_alltoalls;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_short_alltoalls;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_team_destroy;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_team_split_strided;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_team_sync;
import org.jspecify.annotations.Nullable;

/** A team of OpenSHMEM 1.5, as Sandia's library has them. */
public record NativeTeam(long handle) implements LibraryTeam {
    private static final int DEFAULT_LIMIT = 10;
    private static final int PREDEFINED = 3;

    /** Returns how many teams the library can split off. It prints warnings when it is asked for more. */
    public static int limit() {
        String told = System.getenv().getOrDefault("SHMEM_TEAMS_MAX", System.getenv("SMA_TEAMS_MAX"));
        return (told != null && told.matches("\\d{1,9}") ? Integer.parseInt(told) : DEFAULT_LIMIT) - PREDEFINED;
    }

    /** Splits on all members at once. Returns null on those that are left out, and on all if the library has no room. */
    public @Nullable NativeTeam split(Call call, int start, int stride, int size) {
        long cell = call.alloc(Long.BYTES);
        int code = shmem_team_split_strided.call(handle, start, stride, size, 0, 0, cell);
        NativeTeam part = Mem.getLong(cell) == SHMEM_TEAM_INVALID ? null : new NativeTeam(Mem.getLong(cell));
        if (part != null && code != 0) {
            part.destroy();
        }
        return code == 0 ? part : null;
    }

    /** In this library it waits for no other member. */
    public void destroy() {
        shmem_team_destroy.call(handle);
    }

    @Override
    public boolean carries(Element element, long count) {
        return true;
    }

    @Override
    public void barrier() {
        pshmem_quiet.call();
        sync();
    }

    @Override
    public void sync() {
        shmem_team_sync.call(handle);
    }

    @Override
    public void broadcast(Element element, long dest, long source, long count, int root) {
        check(shmem_broadcastmem.call(handle, dest, source, count * element.width, root));
    }

    @Override
    public void collectEqual(Element element, long dest, long source, long count) {
        check(shmem_fcollectmem.call(handle, dest, source, count * element.width));
    }

    @Override
    public void collect(Element element, long dest, long source, long count) {
        check(shmem_collectmem.call(handle, dest, source, count * element.width));
    }

    @Override
    public void allToAll(Element element, long dest, long source, long count) {
        check(shmem_alltoallmem.call(handle, dest, source, count * element.width));
    }

    @Override
    public void allToAll(Element element, long dest, long destStride, long source, long sourceStride, long count) {
        check(
                switch (element.width) {
                    case 1 -> shmem_alltoallsmem.call(handle, dest, source, destStride, sourceStride, count);
                    case 2 -> shmem_short_alltoalls.call(handle, dest, source, destStride, sourceStride, count);
                    case 4 -> shmem_int_alltoalls.call(handle, dest, source, destStride, sourceStride, count);
                    default -> shmem_long_alltoalls.call(handle, dest, source, destStride, sourceStride, count);
                });
    }

    @Override
    public void reducePlainly(Element element, Reduction op, long dest, long source, long count) {
        check(reducer(element, op).call(handle, dest, source, count));
    }

    private interface Reducer {
        int call(long team, long dest, long source, long count);
    }

    private static Reducer reducer(Element element, Reduction op) {
        return switch (element) {
            case INT ->
                switch (op) {
                    case SUM -> shmem_int32_sum_reduce::call;
                    case PROD -> shmem_int32_prod_reduce::call;
                    case MIN -> shmem_int32_min_reduce::call;
                    case MAX -> shmem_int32_max_reduce::call;
                    case AND -> shmem_int32_and_reduce::call;
                    case OR -> shmem_int32_or_reduce::call;
                    case XOR -> shmem_int32_xor_reduce::call;
                };
            case LONG ->
                switch (op) {
                    case SUM -> shmem_int64_sum_reduce::call;
                    case PROD -> shmem_int64_prod_reduce::call;
                    case MIN -> shmem_int64_min_reduce::call;
                    case MAX -> shmem_int64_max_reduce::call;
                    case AND -> shmem_int64_and_reduce::call;
                    case OR -> shmem_int64_or_reduce::call;
                    case XOR -> shmem_int64_xor_reduce::call;
                };
            case FLOAT ->
                switch (op) {
                    case SUM -> shmem_float_sum_reduce::call;
                    case PROD -> shmem_float_prod_reduce::call;
                    case MIN, MAX, AND, OR, XOR -> throw new IllegalArgumentException(op + " needs integers");
                };
            case DOUBLE ->
                switch (op) {
                    case SUM -> shmem_double_sum_reduce::call;
                    case PROD -> shmem_double_prod_reduce::call;
                    case MIN, MAX, AND, OR, XOR -> throw new IllegalArgumentException(op + " needs integers");
                };
            case BYTE, SHORT, CHAR -> throw new IllegalArgumentException("The library cannot reduce " + element + "s");
        };
    }

    private static void check(int code) {
        if (code != 0) {
            throw new IllegalStateException("A collective operation failed with code " + code + onThisPe());
        }
    }
}
