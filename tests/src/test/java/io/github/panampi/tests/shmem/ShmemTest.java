package io.github.panampi.tests.shmem;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.shmem.Shmem;
import org.junit.jupiter.api.Test;

@OnRanks({1, 2, 3, 4})
class ShmemTest extends Chapters {
    @Test
    void theSameHostPathIsOnAndReachesEveryPe(Shmem shmem) {
        assertThat(shmem.usesSameHostPath()).isTrue();
        assertThat(shmem.shared().peCount()).isEqualTo(shmem.peCount());
    }
}
