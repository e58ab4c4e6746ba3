package io.github.panampi.tests.shmem;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.raw.neutral.Implementation;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

@OnRanks({1, 2, 3, 4})
class ShmemTest {
    @Test
    void theSameHostPathIsOnAndReachesEveryPe(Shmem shmem) {
        assertThat(shmem.usesSameHostPath()).isTrue();
        // Sandia's library shares memory only through XPMEM, which is a module of the kernel.
        assertThat(shmem.shared().peCount()).isEqualTo(Implementation.isSandia() ? 1 : shmem.peCount());
    }

    @Nested
    class Memory extends MemoryChapter {}

    @Nested
    class Access extends AccessChapter {}

    @Nested
    class Atomics extends AtomicsChapter {}

    @Nested
    class Waiting extends WaitingChapter {}

    @Nested
    class Teams extends TeamsChapter {}
}
