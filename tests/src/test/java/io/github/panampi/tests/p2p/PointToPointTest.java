package io.github.panampi.tests.p2p;

import io.github.panampi.junit.OnRanks;
import org.junit.jupiter.api.Nested;

/** One job for all chapters, at the default thread level. */
@OnRanks({1, 2, 3})
class PointToPointTest {
    @Nested
    class Buffers extends BufferChapter {}

    @Nested
    class Messages extends MessageChapter {}

    @Nested
    class Requests extends RequestChapter {}

    @Nested
    class Persistence extends PersistentChapter {}

    @Nested
    class Values extends ObjectChapter {}

    @Nested
    class Pool extends PoolChapter {}
}
