package io.github.panampi.tests.shmem;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.shmem.Shmem;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

@OnRanks(
        value = 3,
        jvmOptions = {"-Dpanampi.shmem.sameHost=false", "-Xmx256m"})
class ShmemThroughLibraryTest {
    @Test
    void aPropertyTurnsTheSameHostPathOff(Shmem shmem) {
        assertThat(shmem.usesSameHostPath()).isFalse();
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
