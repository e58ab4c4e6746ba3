package io.github.panampi.lifecycle.memory;

import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;

/**
 * Makes private copies of a class whose loops call code of the program's. The JIT compiles each copy for the one function or
 * record that it meets, where a loop that all of them shared would make a slow call for every element.
 */
public final class Specialized {
    private Specialized() {}

    /**
     * Returns an instance of a new copy of a class, which has a constructor without parameters and no nested class.
     *
     * @param lookup that of a class in the same package
     * @param constants the copy's {@linkplain MethodHandles#classData class data}
     */
    public static Object copyOf(MethodHandles.Lookup lookup, Class<?> template, Object constants) {
        try (InputStream file = template.getResourceAsStream(template.getSimpleName() + ".class")) {
            byte[] code = Objects.requireNonNull(file, template.getName()).readAllBytes();
            MethodHandles.Lookup copy = lookup.defineHiddenClassWithClassData(code, constants, true);
            return copy.findConstructor(copy.lookupClass(), MethodType.methodType(void.class))
                    .invoke();
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new LinkageError("Cannot copy " + template.getName(), e);
        }
    }
}
