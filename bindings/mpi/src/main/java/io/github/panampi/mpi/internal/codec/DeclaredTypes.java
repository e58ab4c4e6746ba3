package io.github.panampi.mpi.internal.codec;

import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The classes that a class's declaration leads to: its superclasses, the subclasses that it permits, and the types of its
 * serialized fields with their type arguments, and so on from each of those. None of them is initialized.
 */
final class DeclaredTypes {
    private static final ClassValue<Set<Class<?>>> KNOWN = new ClassValue<>() {
        @Override
        protected Set<Class<?>> computeValue(Class<?> root) {
            DeclaredTypes walk = new DeclaredTypes();
            walk.visit(root);
            return Set.copyOf(walk.classes);
        }
    };

    private final Set<Class<?>> classes = new HashSet<>();
    private final Set<Type> visited = new HashSet<>();

    private DeclaredTypes() {}

    static Set<Class<?>> from(Class<?> root) {
        return KNOWN.get(root);
    }

    private void visit(@Nullable Type type) {
        if (type == null || !visited.add(type)) {
            return;
        }
        try {
            switch (type) {
                case Class<?> array when array.isArray() -> visit(array.componentType());
                case Class<?> plain -> {
                    addWithSuperclasses(plain);
                    visitAll(plain.getPermittedSubclasses());
                }
                case ParameterizedType generic -> {
                    visit(generic.getRawType());
                    visitAll(generic.getActualTypeArguments());
                }
                case GenericArrayType array -> visit(array.getGenericComponentType());
                case TypeVariable<?> variable -> visitAll(variable.getBounds());
                case WildcardType wildcard -> {
                    visitAll(wildcard.getUpperBounds());
                    visitAll(wildcard.getLowerBounds());
                }
                default -> {}
            }
        } catch (LinkageError | TypeNotPresentException absent) {
            // A class that this rank lacks is in no value that it sends, and is reported by name in one that it
            // receives.
        }
    }

    /** A superclass is part of the value, but the other subclasses that it permits are not. */
    private void addWithSuperclasses(Class<?> type) {
        for (Class<?> each = type; each != null && classes.add(each); each = each.getSuperclass()) {
            if (each.getGenericSuperclass() instanceof ParameterizedType generic) {
                visitAll(generic.getActualTypeArguments());
            }
            if (Serializable.class.isAssignableFrom(each) && !each.isEnum() && each != Class.class) {
                for (Field field : each.getDeclaredFields()) {
                    if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                        visit(field.getGenericType());
                    }
                }
            }
        }
    }

    private void visitAll(Type @Nullable [] types) {
        if (types != null) {
            for (Type type : types) {
                visit(type);
            }
        }
    }
}
