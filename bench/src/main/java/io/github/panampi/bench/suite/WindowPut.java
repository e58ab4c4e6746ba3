package io.github.panampi.bench.suite;

import io.github.panampi.bench.suite.Traffic.Outcome;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Window;

/** A one-sided put, and the flush that completes it. */
public class WindowPut extends WindowComparison {
    /** For JMH. */
    public WindowPut() {}

    @Override
    String baseline() {
        return "put_and_flush";
    }

    @Override
    Traffic traffic(Buf<byte[]> own, Buf<byte[]> exposed) {
        return new Traffic(own, exposed, Outcome.STREAMED);
    }

    @Override
    void typed(Window<byte[]> window, Buf<byte[]> own, int repeats) {
        for (int i = 0; i < repeats; i++) {
            window.put(own, TARGET, 0);
            window.flush(TARGET);
        }
    }
}
