package io.github.panampi.profiler.format;

import org.jspecify.annotations.Nullable;

/** The checks on a profile that is read from a file. */
final class Require {
    private Require() {}

    static void that(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    static void present(@Nullable Object... values) {
        for (Object value : values) {
            that(value != null, "a key is missing");
        }
    }

    static void counts(long... values) {
        for (long value : values) {
            that(value >= 0, "a number is negative");
        }
    }
}
