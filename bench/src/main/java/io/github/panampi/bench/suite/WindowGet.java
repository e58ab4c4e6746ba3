package io.github.panampi.bench.suite;

import io.github.panampi.bench.suite.Traffic.Outcome;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Window;

/** A one-sided get, and the flush that completes it. */
public class WindowGet extends WindowComparison {
    /** For JMH. */
    public WindowGet() {}

    @Override
    String baseline() {
        return "get_and_flush";
    }

    @Override
    Traffic traffic(Buf<byte[]> own, Buf<byte[]> exposed) {
        return new Traffic(exposed, own, Outcome.FETCHED);
    }

    @Override
    void typed(Window<byte[]> window, Buf<byte[]> own, int repeats) {
        for (int i = 0; i < repeats; i++) {
            window.get(own, TARGET, 0);
            window.flush(TARGET);
        }
    }
}
