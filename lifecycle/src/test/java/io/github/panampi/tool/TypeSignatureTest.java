package io.github.panampi.tool;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.memory.Type;
import io.github.panampi.tool.TypeSignature.Run;
import java.util.List;
import org.junit.jupiter.api.Test;

class TypeSignatureTest {
    private static final Run INT = new Run(Type.INT, 1);
    private static final Run DOUBLE = new Run(Type.DOUBLE, 1);

    private static TypeSignature of(Run... runs) {
        return new TypeSignature("", List.of(runs));
    }

    @Test
    void theSameValuesMatchHoweverTheyAreGrouped() {
        assertThat(of(INT, INT, INT).matches(of(INT), 1L << 40)).isTrue();
        assertThat(of(INT, DOUBLE).matches(of(INT, DOUBLE, INT, DOUBLE), 1L << 40))
                .isTrue();
        assertThat(of(INT, DOUBLE, INT).itemBytes()).isEqualTo(16);
    }

    @Test
    void onlyTheValuesThatTravelMustMatch() {
        assertThat(of(INT, INT, DOUBLE).matches(of(INT), 8)).isTrue();
        assertThat(of(INT, INT, DOUBLE).matches(of(INT), 16)).isFalse();
        assertThat(of(INT).matches(of(DOUBLE), 0)).isTrue();
        assertThat(of(INT, DOUBLE).matches(of(INT, DOUBLE, INT), 24)).isFalse();
    }

    @Test
    void bytesMatchAnything() {
        assertThat(TypeSignature.BYTES.matches(of(INT, DOUBLE), 120)).isTrue();
        assertThat(of(new Run(Type.BYTE, 4), DOUBLE).matches(of(INT, DOUBLE), 120))
                .isTrue();
    }
}
