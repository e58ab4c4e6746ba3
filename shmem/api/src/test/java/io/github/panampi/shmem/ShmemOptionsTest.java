package io.github.panampi.shmem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.panampi.lifecycle.Threading;
import io.github.panampi.shmem.internal.core.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShmemOptionsTest {
    private static final ShmemOptions PROGRAMS =
            ShmemOptions.defaults().heapSize(7).threads(ShmemOptions.Threads.SERIALIZED);

    private static Settings with(String property, String value) {
        System.setProperty(property, value);
        try {
            return PROGRAMS.configured();
        } finally {
            System.clearProperty(property);
        }
    }

    @ParameterizedTest
    @CsvSource({"4096, 4096", "2k, 2048", "512M, 536870912", "1.5 GiB, 1610612736", "16t, 17592186044416"})
    void thePropertysHeapSizeWinsOverThePrograms(String setting, long bytes) {
        assertThat(with("panampi.shmem.heapSize", setting).heapSize()).isEqualTo(bytes);
    }

    @Test
    void aPropertyRaisesTheThreadLevelAndNeverLowersIt() {
        assertThat(with("panampi.shmem.threads", "multiple").threading()).isEqualTo(Threading.MULTIPLE);
        assertThat(with("panampi.threads", "MULTIPLE").threading()).isEqualTo(Threading.MULTIPLE);
        assertThat(with("panampi.shmem.threads", "funneled").threading()).isEqualTo(Threading.SERIALIZED);
    }

    @ParameterizedTest
    @CsvSource({"heapSize, lots", "heapSize, 0", "heapSize, 17t", "threads, single", "sameHost, maybe"})
    void aBadSettingIsRefusedWithItsPropertysName(String option, String setting) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> with("panampi.shmem." + option, setting))
                .withMessageContaining("panampi.shmem." + option);
    }
}
