package io.github.panampi.bench.suite;

import io.github.panampi.shmem.SymLongs;

/** A get of one long, on the same-host path against C's call of the library. */
public class ShmemGet extends ShmemComparison {
    /** For JMH. */
    public ShmemGet() {}

    @Override
    String baseline() {
        return "get_long";
    }

    @Override
    long typed(int repeats) {
        SymLongs target = cell;
        long sum = 0;
        for (int i = 0; i < repeats; i++) {
            sum += target.get(0, TARGET);
        }
        return sum;
    }

    @Override
    boolean isRight(long first, long repeats, long sum, long last) {
        return last == first && sum == repeats * first;
    }
}
