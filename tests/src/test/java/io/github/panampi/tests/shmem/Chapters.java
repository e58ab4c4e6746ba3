package io.github.panampi.tests.shmem;

import org.junit.jupiter.api.Nested;

/** Every chapter, for the classes that choose how OpenSHMEM is opened. */
abstract class Chapters {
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
