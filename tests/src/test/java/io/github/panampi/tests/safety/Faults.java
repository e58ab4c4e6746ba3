package io.github.panampi.tests.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** The two things for which HotSpot needs SIGSEGV. */
final class Faults {
    private static final int ENOUGH_TO_COMPILE = 200_000;

    private Faults() {}

    static void areCaught() {
        int[] one = new int[1];
        int sum = 0;
        for (int i = 0; i < ENOUGH_TO_COMPILE; i++) {
            sum += length(one);
        }
        assertThat(sum).isEqualTo(ENOUGH_TO_COMPILE);
        assertThatNullPointerException()
                .isThrownBy(() -> assertThat(length(null)).isZero());
        assertThatThrownBy(() -> assertThat(depth(Integer.MAX_VALUE)).isZero()).isInstanceOf(StackOverflowError.class);
    }

    private static int length(int[] array) {
        return array.length;
    }

    private static int depth(int left) {
        return left == 0 ? 0 : 1 + depth(left - 1);
    }
}
