package io.github.panampi.lifecycle;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** Things to close, newest first. One that fails to close does not keep the others open. */
final class OwnedResources {
    private final SequencedSet<Entry> entries = new LinkedHashSet<>();

    /** Two resources that are equal, such as two empty collections of handles, are still two. */
    private static final class Entry {
        final AutoCloseable resource;

        Entry(AutoCloseable resource) {
            this.resource = resource;
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(@Nullable Object other) {
            return other instanceof Entry that && resource == that.resource;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(resource);
        }
    }

    synchronized void add(AutoCloseable resource) {
        entries.add(new Entry(resource));
    }

    synchronized void remove(AutoCloseable resource) {
        entries.remove(new Entry(resource));
    }

    synchronized <R> List<R> list(Class<R> type) {
        return entries.stream()
                .map(entry -> entry.resource)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    private synchronized @Nullable AutoCloseable takeNewest() {
        return entries.isEmpty() ? null : entries.removeLast().resource;
    }

    /** Closes everything, and then throws the first failure with the others suppressed. */
    void closeAll() {
        RuntimeException failure = null;
        for (AutoCloseable next = takeNewest(); next != null; next = takeNewest()) {
            try {
                next.close();
            } catch (Exception e) {
                if (failure == null) {
                    failure = e instanceof RuntimeException unchecked
                            ? unchecked
                            : new IllegalStateException("Closing " + next + " failed", e);
                } else {
                    failure.addSuppressed(e);
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
