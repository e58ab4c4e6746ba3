package io.github.panampi.mpi;

import io.github.panampi.mpi.internal.core.KeyFunctions;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * The key under which a library keeps an object on a communicator, as {@code MPI_Comm_create_keyval} makes one. Two keys
 * are never equal. The objects stay in Java, so C code does not see them.
 *
 * {@snippet :
 * static final AttributeKey<Comm> PRIVATE = AttributeKey.<Comm>create().deletedBy(Comm::close);
 * }
 *
 * @param <T> the type of the objects
 */
public abstract sealed class AttributeKey<T> permits KeyFunctions {
    /** For the one implementation. */
    protected AttributeKey() {}

    /** Returns a new key, whose objects a duplicate does not get. */
    public static <T> AttributeKey<T> create() {
        return new KeyFunctions<>(null, null);
    }

    /** Returns a new key like this one, whose objects a duplicate gets through a function. */
    public abstract AttributeKey<T> copiedBy(UnaryOperator<T> copier);

    /**
     * Returns a new key like this one, with an action for an object that is replaced or deleted, or whose communicator
     * closes. The world and self close with the runtime, while MPI can still be called.
     */
    public abstract AttributeKey<T> deletedBy(Consumer<? super T> deleter);
}
