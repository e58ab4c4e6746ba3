package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.refuse;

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
final class Origin {
    static final Origin WORLD = new Origin(null);

    /** Null for the world, whose handles the runtime frees. */
    private final @Nullable Set<Resource> descendants;

    private Origin(@Nullable Set<Resource> descendants) {
        this.descendants = descendants;
    }

    static Origin ofSession() {
        return new Origin(Collections.synchronizedSet(new LinkedHashSet<>()));
    }

    void add(Resource handle) {
        if (descendants != null) {
            descendants.add(handle);
        }
    }

    void remove(Resource handle) {
        if (descendants != null) {
            descendants.remove(handle);
        }
    }

    void closeDescendants() {
        if (descendants != null) {
            Closing.newestFirst(new ArrayList<>(descendants), Resource::close);
        }
    }

    void requireSame(Origin other) {
        if (!equals(other)) {
            throw refuse("The groups of a session cannot be combined with the world's or another session's");
        }
    }
}
