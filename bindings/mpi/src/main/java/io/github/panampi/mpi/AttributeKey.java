package io.github.panampi.mpi;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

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
public final class AttributeKey<T> {
    private final @Nullable UnaryOperator<T> copier;
    private final @Nullable Consumer<? super T> deleter;

    private AttributeKey(@Nullable UnaryOperator<T> copier, @Nullable Consumer<? super T> deleter) {
        this.copier = copier;
        this.deleter = deleter;
    }

    /** Returns a new key, whose objects a duplicate does not get. */
    public static <T> AttributeKey<T> create() {
        return new AttributeKey<>(null, null);
    }

    /** Returns a new key like this one, whose objects a duplicate gets through a function. */
    public AttributeKey<T> copiedBy(UnaryOperator<T> copier) {
        return new AttributeKey<>(Objects.requireNonNull(copier, "copier"), deleter);
    }

    /**
     * Returns a new key like this one, with an action for an object that is replaced or deleted, or whose communicator
     * closes. The world and self close with the runtime, while MPI can still be called.
     */
    public AttributeKey<T> deletedBy(Consumer<? super T> deleter) {
        return new AttributeKey<>(copier, Objects.requireNonNull(deleter, "deleter"));
    }

    Optional<T> copy(T value) {
        return copier == null
                ? Optional.empty()
                : Optional.of(Objects.requireNonNull(copier.apply(value), "An attribute's copy function gave null"));
    }

    void delete(T value) {
        if (deleter != null) {
            deleter.accept(value);
        }
    }
}
