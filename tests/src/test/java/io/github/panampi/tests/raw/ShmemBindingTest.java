package io.github.panampi.tests.raw;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.raw.neutral.Abi;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.raw.neutral.Calls;
import io.github.panampi.shmem.raw.neutral.Constants;
import io.github.panampi.shmem.raw.neutral.Implementation;
import io.github.panampi.shmem.raw.shmem_h;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

@OnRanks(value = 1, timeoutSeconds = 180)
class ShmemBindingTest extends BindingContract {
    /** These take or return a long double by value, which the JDK's linker cannot pass. */
    private static final String LONG_DOUBLE = "p?shmem_(ctx_)?longdouble_[gp]";

    /** Open MPI's own, in no header. */
    private static final String INTERNAL =
            "shmem_(api_logger_output|ds_reset|internal_mutex_alloc|lock_(init|finalize))";

    /** Sandia's names from before OpenSHMEM 1.4, for types to which the standard never gave them, and one that C11 hides. */
    private static final String NOT_STANDARD =
            "p?shmem_(u[a-z0-9]+|int32|int64|size|ptrdiff)_(f?add|c?swap|f?inc|fetch|set)|shmem_wait_until";

    ShmemBindingTest() {
        super("OpenSHMEM", Calls.class, Constants.class);
    }

    @Override
    Pattern exceptions() {
        return Pattern.compile(LONG_DOUBLE + "|" + INTERNAL + "|" + NOT_STANDARD);
    }

    @Test
    void aNeutralPutOnTheDefaultContextIsSeenByARawGet(Shmem shmem) {
        MemorySegment cell = shmem_h.shmem_malloc(Long.BYTES);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment value = arena.allocateFrom(JAVA_LONG, 42);
            Calls.shmem_ctx_long_put.call(Constants.SHMEM_CTX_DEFAULT, cell.address(), value, 1, shmem.myPe());
            Calls.pshmem_quiet.call();
        }
        assertThat(shmem_h.shmem_ctx_long_g(shmem_h.SHMEM_CTX_DEFAULT(), cell, shmem.myPe()))
                .isEqualTo(42);
        shmem_h.shmem_free(cell);
    }

    @Test
    void aRoutineThatTheLibraryLacksNamesBoth() {
        assumeFalse(Implementation.isSandia(), "it has all of the standard");
        // Open MPI 4 has no teams, and Open MPI 5 has renamed the older shmem_sync.
        boolean teams = Constants.SHMEM_TEAM_WORLD != Abi.ABSENT;
        assertThatThrownBy(() -> {
                    if (teams) {
                        shmem_h.shmem_sync(0, 0, 1, MemorySegment.NULL);
                    } else {
                        shmem_h.shmem_team_my_pe(MemorySegment.NULL);
                    }
                })
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContainingAll(teams ? "shmem_sync" : "shmem_team_my_pe", "liboshmem");
    }

    @Test
    void aSecondInitIsRefused() {
        assertThatIllegalStateException().isThrownBy(shmem_h::shmem_init).withMessageContaining("shmem_init");
    }
}
