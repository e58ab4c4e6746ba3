package io.github.panampi.tests.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.tests.support.ApiCoverage;
import org.junit.jupiter.api.Test;

class CoverageTest {
    @Test
    void everyPublicMethodIsCalledByATest() throws Exception {
        assertThat(ApiCoverage.offeredBy("bindings/compat-mpj", "panampi-compat-mpj"))
                .hasSizeGreaterThan(130)
                .isSubsetOf(ApiCoverage.calledBy("tests/compat-mpj"));
    }
}
