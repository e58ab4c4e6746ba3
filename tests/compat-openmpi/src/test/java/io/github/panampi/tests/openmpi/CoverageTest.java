package io.github.panampi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.tests.support.ApiCoverage;
import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;

/** Finds the methods of the binding that no test names. */
class CoverageTest {
    @Test
    void everyPublicAndProtectedMethodIsCalledByATest() throws Exception {
        assertThat(ApiCoverage.offeredBy("bindings/compat-openmpi", "panampi-compat-openmpi"))
                .filteredOn(CoverageTest::isApi)
                .hasSizeGreaterThan(450)
                .isSubsetOf(ApiCoverage.calledBy("tests/compat-openmpi"));
    }

    /** A public class has a bridge for each method of a hidden superclass. Other bridges only stand for an override. */
    private static boolean isApi(Method method) {
        boolean forOverride = method.isBridge() && method.getName().matches("i?[dD]up.*|clone");
        // Only the binding itself calls these two, or Object's callers do.
        return !forOverride && !method.getName().matches("newData|hashCode");
    }
}
