package io.github.panampi.tests.tools;

import io.github.panampi.junit.OnRanks;
import org.junit.jupiter.api.Nested;

/** What tools are told of each kind of call. */
@OnRanks(value = 3, jvmOptions = Ledger.OPTION)
class TransfersTest {
    @Nested
    class Messages extends MessageTransfers {}

    @Nested
    class Collectives extends CollectiveTransfers {}

    @Nested
    class WindowsAndFiles extends MemoryTransfers {}

    @Nested
    class Values extends Meanings {}

    @Nested
    class Variables extends VariableChapter {}
}
