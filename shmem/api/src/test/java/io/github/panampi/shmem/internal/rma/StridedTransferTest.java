package io.github.panampi.shmem.internal.rma;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class StridedTransferTest {
    @Test
    void aSpanEndsWithItsLastElement() {
        assertThat(StridedTransfer.span(0, 5)).isZero();
        assertThat(StridedTransfer.span(1, Long.MAX_VALUE)).isEqualTo(1);
        assertThat(StridedTransfer.span(3, 5)).isEqualTo(11);
    }

    @Test
    void aSpanThatNoLongHoldsDoesNotWrapAround() {
        assertThat(StridedTransfer.span(2, Long.MAX_VALUE)).isEqualTo(Long.MAX_VALUE);
        assertThat(StridedTransfer.span((1L << 32) + 1, 1L << 32)).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void aStrideBelowOneOrANegativeCountIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> StridedTransfer.span(1, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> StridedTransfer.span(-1, 1));
    }
}
