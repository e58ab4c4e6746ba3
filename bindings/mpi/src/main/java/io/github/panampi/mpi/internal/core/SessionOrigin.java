package io.github.panampi.mpi.internal.core;

import static io.github.panampi.mpi.internal.core.Native.refuse;

import io.github.panampi.lifecycle.Resource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a group, communicator, window or file descends from: a session, or else {@code MPI_Init}. Handles of different origins must
 * not be mixed, and a session's must be freed before it is.
 */
public final class SessionOrigin {
    public static final SessionOrigin WORLD = new SessionOrigin(null);

    /** Null for the world, whose handles the runtime frees. */
    private final @Nullable Set<Resource> descendants;

    private SessionOrigin(@Nullable Set<Resource> descendants) {
        this.descendants = descendants;
    }

    public static SessionOrigin ofSession() {
        return new SessionOrigin(Collections.synchronizedSet(new LinkedHashSet<>()));
    }

    public void add(Resource handle) {
        if (descendants != null) {
            descendants.add(handle);
        }
    }

    public void remove(Resource handle) {
        if (descendants != null) {
            descendants.remove(handle);
        }
    }

    public void closeDescendants() {
        if (descendants != null) {
            CloseAll.newestFirst(new ArrayList<>(descendants), Resource::close);
        }
    }

    public void requireSame(SessionOrigin other) {
        if (!equals(other)) {
            throw refuse("The groups of a session cannot be combined with the world's or another session's");
        }
    }
}
