package io.github.panampi.mpi.internal.codec;

import io.github.panampi.mpi.SerialCodec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The classes beyond {@link PlainData} that a {@link SerialCodec} lets travel, and where it finds them. */
public record AllowList(Set<Class<?>> named, Predicate<Class<?>> test) {
    public static final AllowList PLAIN_DATA = new AllowList(Set.of(), _ -> false);

    public AllowList with(List<Class<?>> classes) {
        Set<Class<?>> all = new HashSet<>(named);
        classes.forEach(type -> all.addAll(DeclaredTypes.from(type)));
        return new AllowList(Set.copyOf(all), test);
    }

    public AllowList or(Predicate<Class<?>> more) {
        return new AllowList(named, test.or(more));
    }

    /**
     * Returns the test for the classes of one message, in their order. A class comes before the values of its fields, so
     * one that was not named beforehand can still bring the types that it declares.
     */
    public Predicate<Class<?>> forOneMessage() {
        Set<Class<?>> brought = new HashSet<>();
        return type -> {
            Class<?> element = elementOf(type);
            // No message can name a lambda's class: an allowed class has made it.
            if (element.isHidden() || named.contains(element) || brought.contains(element)) {
                return true;
            }
            boolean plain = PlainData.includes(element);
            if (plain ? Throwable.class.isAssignableFrom(element) : test.test(element)) {
                brought.addAll(DeclaredTypes.from(element));
                return true;
            }
            return plain;
        };
    }

    private static Class<?> elementOf(Class<?> type) {
        return type.isArray() ? elementOf(type.componentType()) : type;
    }

    /**
     * Finds a class without initializing it. A stream by itself would look only in this library's class loader, which
     * does not see a program that is run from its source file.
     */
    public @Nullable Class<?> load(String name) {
        List<@Nullable ClassLoader> loaders = new ArrayList<>();
        named.stream()
                .map(Class::getClassLoader)
                .filter(Objects::nonNull)
                .distinct()
                .forEach(loaders::add);
        loaders.add(Thread.currentThread().getContextClassLoader());
        for (ClassLoader loader : loaders) {
            try {
                return Class.forName(name, false, loader);
            } catch (ClassNotFoundException elsewhere) {
                // The next loader may have it.
            }
        }
        return null;
    }
}
