package io.github.panampi.tests;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.mpi.ThreadLevel;
import io.github.panampi.tests.data.ThreadCases;
import io.github.panampi.tests.p2p.FutureChapter;
import io.github.panampi.tests.p2p.ThreadChapter;
import io.github.panampi.tests.p2p.VirtualThreadChapter;
import io.github.panampi.tests.safety.MisuseCases;
import org.junit.jupiter.api.Nested;

/**
 * What needs several threads in MPI at once, in one job for each library. C2 may reorder what C1 leaves alone, so it
 * takes over panampi's own methods after a fiftieth of the usual calls.
 */
@OnRanks(
        value = 2,
        threads = ThreadLevel.MULTIPLE,
        timeoutSeconds = 180,
        jvmOptions = {
            "-XX:TieredStopAtLevel=4",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=CompileThresholdScaling,io.github.panampi.*::*,0.02"
        })
class ThreadsTest {
    @Nested
    class Messages extends ThreadChapter {}

    @Nested
    class Futures extends FutureChapter {}

    @Nested
    class VirtualThreads extends VirtualThreadChapter {}

    @Nested
    class WindowsAndFiles extends ThreadCases {}

    @Nested
    class Misuse extends MisuseCases {}
}
