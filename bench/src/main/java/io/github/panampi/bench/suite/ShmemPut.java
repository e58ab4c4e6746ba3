package io.github.panampi.bench.suite;

import io.github.panampi.shmem.SymLongs;

/** A put of one long, through the library. */
public class ShmemPut extends ShmemComparison {
    /** For JMH. */
    public ShmemPut() {}

    @Override
    String baseline() {
        return "put_long";
    }

    @Override
    long typed(int repeats) {
        SymLongs target = cell;
        for (int i = 1; i <= repeats; i++) {
            target.put(0, i, TARGET);
        }
        return 0;
    }

    @Override
    boolean isRight(long first, long repeats, long sum, long last) {
        return last == repeats;
    }
}
