package io.github.panampi.mpi.internal.core;

import io.github.panampi.mpi.AttributeKey;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An attribute key, which is its two functions. */
public final class KeyFunctions<T> extends AttributeKey<T> {
    private final @Nullable UnaryOperator<T> copier;

    private final @Nullable Consumer<? super T> deleter;

    public KeyFunctions(@Nullable UnaryOperator<T> copier, @Nullable Consumer<? super T> deleter) {
        this.copier = copier;
        this.deleter = deleter;
    }

    @Override
    public AttributeKey<T> copiedBy(UnaryOperator<T> copier) {
        return new KeyFunctions<>(Objects.requireNonNull(copier, "copier"), deleter);
    }

    @Override
    public AttributeKey<T> deletedBy(Consumer<? super T> deleter) {
        return new KeyFunctions<>(copier, Objects.requireNonNull(deleter, "deleter"));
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
