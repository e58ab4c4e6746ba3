package io.github.panampi.mpi.internal.core;

import java.util.List;
import java.util.function.Consumer;

/** Ends several things, of which any may fail without keeping the others alive. */
public final class CloseAll {
    private CloseAll() {}

    /** Ends all, from the last to the first, and then throws the first failure with the others suppressed. */
    public static <T> void newestFirst(List<T> things, Consumer<T> end) {
        RuntimeException failure = null;
        for (T thing : things.reversed()) {
            try {
                end.accept(thing);
            } catch (RuntimeException e) {
                if (failure == null) {
                    failure = e;
                } else if (!failure.equals(e)) {
                    failure.addSuppressed(e);
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
