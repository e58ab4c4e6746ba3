package io.github.panampi.mpi;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The classes that a {@link SerialCodec} decodes, and where it finds them. */
record AllowList(Set<Class<?>> named, Predicate<Class<?>> test) {
    static final AllowList PLAIN_DATA = new AllowList(Set.of(), AllowList::isPlainData);

    private static final Set<Class<?>> VALUES = Set.of(
            Object.class,
            String.class,
            Boolean.class,
            Character.class,
            Number.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class,
            UUID.class,
            BitSet.class);

    private static boolean isPlainData(Class<?> type) {
        // An interface is only ever the type of an array's slots: a proxy is refused by its own class.
        if (type.isPrimitive() || type.isInterface() || Enum.class.isAssignableFrom(type) || VALUES.contains(type)) {
            return true;
        }
        return switch (type.getPackageName()) {
            case "java.time" -> true;
            case "java.util" ->
                isContainer(type.getNestHost())
                        || isContainer(type)
                        || type.getName().equals("java.util.CollSer");
            default -> false;
        };
    }

    private static boolean isContainer(Class<?> type) {
        return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    }

    AllowList with(List<Class<?>> classes) {
        Set<Class<?>> all = new HashSet<>(named);
        classes.forEach(type -> addFamily(all, type));
        return new AllowList(Set.copyOf(all), test);
    }

    private static void addFamily(Set<Class<?>> all, Class<?> type) {
        for (Class<?> ancestor = elementOf(type); ancestor != null; ancestor = ancestor.getSuperclass()) {
            all.add(ancestor);
        }
        Class<?>[] permitted = elementOf(type).getPermittedSubclasses();
        if (permitted != null) {
            Arrays.stream(permitted).forEach(subclass -> addFamily(all, subclass));
        }
    }

    AllowList or(Predicate<Class<?>> more) {
        return new AllowList(named, test.or(more));
    }

    boolean has(Class<?> type) {
        // A lambda's class has no lasting name, so it goes by the class in which it is written.
        Class<?> element = type.isHidden() ? type.getNestHost() : elementOf(type);
        return named.contains(element) || test.test(element);
    }

    private static Class<?> elementOf(Class<?> type) {
        return type.isArray() ? elementOf(type.componentType()) : type;
    }

    /**
     * Finds a class without initializing it. A stream by itself would look only in this library's class loader, which
     * does not see a program that is run from its source file.
     */
    @Nullable
    Class<?> load(String name) {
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
