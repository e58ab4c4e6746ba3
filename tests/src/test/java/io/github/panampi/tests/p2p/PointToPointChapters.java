package io.github.panampi.tests.p2p;

import org.junit.jupiter.api.Nested;

/** Messages and requests, on any number of ranks. */
public abstract class PointToPointChapters {
    @Nested
    class Buffers extends BufferChapter {}

    @Nested
    class Messages extends MessageChapter {}

    @Nested
    class Truncation extends TruncationChapter {}

    @Nested
    class ReceiveOrder extends ReceiveOrderChapter {}

    @Nested
    class Requests extends RequestChapter {}

    @Nested
    class Futures extends FutureChapter {}

    @Nested
    class Persistence extends PersistentChapter {}

    @Nested
    class Values extends ObjectChapter {}

    @Nested
    class Pool extends PoolChapter {}

    @Nested
    class Sweeps extends SweepChapter {}
}
