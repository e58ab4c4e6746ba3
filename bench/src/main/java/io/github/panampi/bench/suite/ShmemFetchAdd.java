package io.github.panampi.bench.suite;

import io.github.panampi.shmem.SymLongs;

/** An atomic fetch-and-add, through the library. */
public class ShmemFetchAdd extends ShmemComparison {
    /** For JMH. */
    public ShmemFetchAdd() {}

    @Override
    String baseline() {
        return "fetch_add_long";
    }

    @Override
    long typed(int repeats) {
        SymLongs target = cell;
        long sum = 0;
        for (int i = 0; i < repeats; i++) {
            sum += target.fetchAdd(0, 1, TARGET);
        }
        return sum;
    }

    @Override
    boolean isRight(long first, long repeats, long sum, long last) {
        return last == first + repeats && sum == repeats * first + repeats * (repeats - 1) / 2;
    }
}
