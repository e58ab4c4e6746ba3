package io.github.panampi.profiler;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.profiler.format.Volume;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonTest {
    @Test
    void recordsAreObjectsAndListsAreArrays() {
        assertThat(Json.of(List.of(new Volume(3, List.of(0L, 1L)), Volume.NONE)))
                .isEqualTo("[{\"bytes\":3,\"sizes\":[0,1]},{\"bytes\":0,\"sizes\":[]}]");
    }

    @Test
    void allButPlainAsciiIsEscaped() {
        assertThat(Json.of("a \"\\\né")).isEqualTo("\"a \\u0022\\u005c\\u000a\\u00e9\"");
    }
}
