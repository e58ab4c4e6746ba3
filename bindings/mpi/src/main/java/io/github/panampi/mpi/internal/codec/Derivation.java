package io.github.panampi.mpi.internal.codec;

import static java.lang.invoke.MethodType.methodType;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the format of a class from its declaration, and describes that declaration so that two ranks can compare theirs. */
final class Derivation {
    /** Only a generic record that holds ever larger versions of itself has a type of more parts. */
    private static final int MOST_PARTS = 200;

    private static final Map<Class<?>, Integer> WIDTHS = Map.of(
            boolean.class, 1,
            byte.class, Byte.BYTES,
            char.class, Character.BYTES,
            short.class, Short.BYTES,
            int.class, Integer.BYTES,
            long.class, Long.BYTES,
            float.class, Float.BYTES,
            double.class, Double.BYTES);

    /** A type with no variables in it. An array's one argument is its element. */
    private record Known(Class<?> raw, List<Known> arguments) {
        static final Known UNKNOWN = new Known(Object.class, List.of());

        static Known of(Type type, Map<Type, Known> variables) {
            return switch (type) {
                case Class<?> array when array.isArray() -> arrayOf(of(array.componentType(), variables));
                case Class<?> plain -> new Known(plain, List.of());
                case GenericArrayType array -> arrayOf(of(array.getGenericComponentType(), variables));
                case WildcardType wildcard -> of(wildcard.getUpperBounds()[0], variables);
                case ParameterizedType generic ->
                    new Known(
                            (Class<?>) generic.getRawType(),
                            Arrays.stream(generic.getActualTypeArguments())
                                    .map(argument -> of(argument, variables))
                                    .toList());
                default -> variables.getOrDefault(type, UNKNOWN);
            };
        }

        private static Known arrayOf(Known element) {
            return new Known(element.raw.arrayType(), List.of(element));
        }

        Known argument(int index) {
            return index < arguments.size() ? arguments.get(index) : UNKNOWN;
        }

        /** Returns what each of some variables stands for, given that they are this type's arguments. */
        Map<Type, Known> bind(Type[] variables) {
            Map<Type, Known> bound = new HashMap<>();
            for (int i = 0; i < variables.length; i++) {
                bound.put(variables[i], argument(i));
            }
            return bound;
        }

        int parts() {
            return 1 + arguments.stream().mapToInt(Known::parts).sum();
        }

        boolean isServedBy(Class<?> family, Class<?> made) {
            return family.isAssignableFrom(raw) && raw.isAssignableFrom(made);
        }
    }

    /** A record or a sealed interface that has been met, and where its description starts. */
    private record Met(Format format, int position) {}

    private final Map<Known, Met> met = new HashMap<>();
    private final StringBuilder description = new StringBuilder();

    private Derivation() {}

    /** Throws an {@link IllegalArgumentException} that names the component, if one is not supported. */
    static Schema of(Class<?> type) {
        Derivation derivation = new Derivation();
        try {
            Format format = derivation.format(Known.of(type, Map.of()), "The class given");
            return new Schema(format, derivation.description.toString());
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Cannot read the components of " + type.getName(), e);
        }
    }

    private Format format(Known type, String where) throws ReflectiveOperationException {
        Class<?> raw = type.raw;
        if (type.parts() > MOST_PARTS) {
            throw new IllegalArgumentException(where + " has a generic type that grows without end");
        }
        Met earlier = met.get(type);
        if (earlier != null) {
            description.append(raw.getSimpleName()).append('@').append(earlier.position);
            return earlier.format;
        }
        if (raw.isArray()) {
            return array(type.argument(0), where);
        }
        if (type.isServedBy(List.class, ArrayList.class) || type.isServedBy(Set.class, LinkedHashSet.class)) {
            boolean set = Set.class.isAssignableFrom(raw);
            description.append(set ? "Set<" : "List<");
            Format element = format(type.argument(0), where);
            description.append('>');
            return new Format.OfCollection(set, element);
        }
        if (type.isServedBy(Map.class, LinkedHashMap.class)) {
            description.append("Map<");
            Format keys = format(type.argument(0), where);
            description.append(", ");
            Format values = format(type.argument(1), where);
            description.append('>');
            return new Format.OfMap(keys, values);
        }
        description.append(raw.getSimpleName());
        return named(type, where);
    }

    private Format named(Known type, String where) throws ReflectiveOperationException {
        Class<?> raw = type.raw;
        Class<?> primitive = methodType(raw).unwrap().returnType();
        if (WIDTHS.containsKey(primitive)) {
            return RecordFormat.ofBox(raw, primitive);
        }
        if (raw == String.class) {
            return new Format.OfString();
        }
        if (raw.isEnum()) {
            List<?> constants = List.of(raw.getEnumConstants());
            description.append(
                    constants.stream().map(each -> ((Enum<?>) each).name()).toList());
            return new Format.OfEnum(constants);
        }
        if (raw.isRecord()) {
            return record(type);
        }
        if (raw.isInterface() && raw.isSealed()) {
            return sealed(type, where);
        }
        throw new IllegalArgumentException(where + " is or holds a "
                + (raw == Object.class ? "value of unknown type, such as an Object or a type variable" : raw.getName())
                + ", which Codec.of cannot encode. It takes primitives, strings, enums, records and sealed interfaces"
                + " of them, and a record's arrays, lists, sets and maps of those");
    }

    private Format array(Known element, String where) throws ReflectiveOperationException {
        Integer width = WIDTHS.get(element.raw);
        Format format = width == null
                ? new Format.OfArray(element.raw, format(element, where))
                : new Format.OfPrimitives(element.raw, width);
        description.append(width == null ? "" : element.raw.getName()).append("[]");
        return format;
    }

    private Format record(Known type) throws ReflectiveOperationException {
        RecordFormat format = new RecordFormat();
        met.put(type, new Met(format, description.length()));
        Map<Type, Known> variables = type.bind(type.raw.getTypeParameters());
        List<@Nullable Format> formats = new ArrayList<>();
        description.append('(');
        for (RecordComponent component : type.raw.getRecordComponents()) {
            description.append(formats.isEmpty() ? "" : ", ");
            if (component.getType().isPrimitive()) {
                description.append(component.getType().getName());
                formats.add(null);
            } else {
                String where = "The component " + component.getName() + " of " + type.raw.getName();
                formats.add(format(Known.of(component.getGenericType(), variables), where));
            }
            description.append(' ').append(component.getName());
        }
        description.append(')');
        format.describe(type.raw, formats);
        return format;
    }

    private Format sealed(Known type, String where) throws ReflectiveOperationException {
        // Reflection promises no order.
        List<Class<?>> classes = Arrays.stream(type.raw.getPermittedSubclasses())
                .sorted(Comparator.comparing(Class::getName))
                .toList();
        List<Format> formats = new ArrayList<>();
        Format format = new Format.OfSealed(classes, formats);
        met.put(type, new Met(format, description.length()));
        description.append('{');
        for (Class<?> permitted : classes) {
            description.append(formats.isEmpty() ? "" : " | ");
            formats.add(format(alternative(type, permitted), where));
        }
        description.append('}');
        return format;
    }

    /** Gives {@code Ok<T> implements Result<T>} the argument of the {@code Result}. */
    private static Known alternative(Known sealed, Class<?> permitted) {
        Map<Type, Known> variables = new HashMap<>();
        for (Type implemented : permitted.getGenericInterfaces()) {
            if (implemented instanceof ParameterizedType generic
                    && generic.getRawType().equals(sealed.raw)) {
                variables.putAll(sealed.bind(generic.getActualTypeArguments()));
            }
        }
        List<Known> arguments = new ArrayList<>();
        for (TypeVariable<?> variable : permitted.getTypeParameters()) {
            arguments.add(Known.of(variable, variables));
        }
        return new Known(permitted, arguments);
    }
}
