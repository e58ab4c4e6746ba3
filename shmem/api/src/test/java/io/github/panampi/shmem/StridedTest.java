package io.github.panampi.shmem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class StridedTest {
    @Test
    void aSpanEndsWithItsLastElement() {
        assertThat(Strided.span(0, 5)).isZero();
        assertThat(Strided.span(1, Long.MAX_VALUE)).isEqualTo(1);
        assertThat(Strided.span(3, 5)).isEqualTo(11);
    }

    @Test
    void aSpanThatNoLongHoldsDoesNotWrapAround() {
        assertThat(Strided.span(2, Long.MAX_VALUE)).isEqualTo(Long.MAX_VALUE);
        assertThat(Strided.span((1L << 32) + 1, 1L << 32)).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void aStrideBelowOneOrANegativeCountIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> Strided.span(1, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> Strided.span(-1, 1));
    }
}
