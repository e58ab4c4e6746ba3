package io.github.panampi.mpi.internal.core;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.mpi.AttributeKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The objects kept on one handle. The keys' functions run outside the lock, since they may wait for other ranks. */
public final class Attributes {
    private final Map<AttributeKey<?>, Entry<?>> entries = Collections.synchronizedMap(new LinkedHashMap<>());
    private @Nullable Resource reaper;

    private record Entry<T>(AttributeKey<T> key, T value) {
        void copyTo(Attributes target) {
            ((KeyFunctions<T>) key).copy(value).ifPresent(copy -> target.set(key, copy));
        }

        void delete() {
            ((KeyFunctions<T>) key).delete(value);
        }
    }

    /** Has the runtime's close delete everything, for a handle that is never freed. */
    public synchronized void deleteWithRuntime() {
        if (reaper == null) {
            reaper = new Resource(RUNTIME, Resource.Release.LOCAL) {
                @Override
                protected void release(Call call) {
                    deleteAll();
                }
            };
        }
    }

    @SuppressWarnings("unchecked") // An entry is only ever stored under its own key.
    public <T> Optional<T> get(AttributeKey<T> key) {
        Entry<T> entry = (Entry<T>) entries.get(Objects.requireNonNull(key, "key"));
        return entry == null ? Optional.empty() : Optional.of(entry.value);
    }

    public <T> void set(AttributeKey<T> key, T value) {
        Entry<T> entry = new Entry<>(Objects.requireNonNull(key, "key"), Objects.requireNonNull(value, "value"));
        Entry<?> before = entries.put(key, entry);
        if (before != null) {
            before.delete();
        }
    }

    public void delete(AttributeKey<?> key) {
        Entry<?> before = entries.remove(Objects.requireNonNull(key, "key"));
        if (before != null) {
            before.delete();
        }
    }

    /** Returns what a duplicate gets. If a function throws, the copies made so far are deleted. */
    public Attributes copy() {
        Attributes copies = new Attributes();
        try {
            new ArrayList<>(entries.values()).forEach(entry -> entry.copyTo(copies));
        } catch (RuntimeException | Error e) {
            try {
                copies.deleteAll();
            } catch (RuntimeException another) {
                e.addSuppressed(another);
            }
            throw e;
        }
        return copies;
    }

    public void addAll(Attributes others) {
        entries.putAll(others.entries);
    }

    /** Deletes everything, newest first, and then throws the first failure with the others suppressed. */
    public void deleteAll() {
        CloseAll.newestFirst(new ArrayList<>(entries.keySet()), this::delete);
    }
}
