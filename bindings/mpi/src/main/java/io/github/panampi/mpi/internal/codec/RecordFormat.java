package io.github.panampi.mpi.internal.codec;

import static java.lang.invoke.MethodType.methodType;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A record as its components, one after another, or a boxed primitive as its one value. Method handles join the accessors
 * and the constructor to the components' formats, so that the JIT compiles a record as it would hand-written code.
 */
final class RecordFormat implements Format {
    /** Half of what a thread's default stack holds before the JIT has compiled anything. */
    static final int DEEPEST = 500;

    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

    /** {@code (Output, Object) -> void}. Both are set afterwards, since a record may hold itself. */
    private @Nullable MethodHandle writer;
    /** {@code (Input) -> Object} */
    private @Nullable MethodHandle reader;

    static RecordFormat ofBox(Class<?> box, Class<?> primitive) throws ReflectiveOperationException {
        RecordFormat format = new RecordFormat();
        format.set(
                writerOf(primitive, null).asType(methodType(void.class, Output.class, box)), readerOf(primitive, null));
        return format;
    }

    /** Takes the format of each component, which is null for a primitive. */
    void describe(Class<?> type, List<@Nullable Format> formats) throws ReflectiveOperationException {
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] parts =
                Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
        MethodHandle write = MethodHandles.empty(methodType(void.class, Output.class, type));
        MethodHandle[] reads = new MethodHandle[parts.length];
        for (int i = parts.length - 1; i >= 0; i--) {
            MethodHandle get = LOOKUP.unreflect(open(components[i].getAccessor(), type));
            write = MethodHandles.foldArguments(
                    write, MethodHandles.filterArguments(writerOf(parts[i], formats.get(i)), 1, get));
            reads[i] = readerOf(parts[i], formats.get(i));
        }
        // Filters run from left to right.
        MethodHandle make = MethodHandles.filterArguments(
                LOOKUP.unreflectConstructor(open(type.getDeclaredConstructor(parts), type)), 0, reads);
        set(write, MethodHandles.permuteArguments(make, methodType(type, Input.class), new int[parts.length]));
    }

    private void set(MethodHandle write, MethodHandle read) {
        writer = write.asType(methodType(void.class, Output.class, Object.class));
        reader = read.asType(methodType(Object.class, Input.class));
    }

    private static MethodHandle writerOf(Class<?> type, @Nullable Format format) throws ReflectiveOperationException {
        if (format == null) {
            return LOOKUP.findVirtual(Output.class, "write" + capitalized(type), methodType(void.class, type));
        }
        return LOOKUP.findVirtual(Format.class, "write", methodType(void.class, Output.class, Object.class))
                .bindTo(format)
                .asType(methodType(void.class, Output.class, type));
    }

    private static MethodHandle readerOf(Class<?> type, @Nullable Format format) throws ReflectiveOperationException {
        if (format == null) {
            return LOOKUP.findVirtual(Input.class, "read" + capitalized(type), methodType(type));
        }
        return LOOKUP.findVirtual(Format.class, "read", methodType(Object.class, Input.class))
                .bindTo(format)
                .asType(methodType(type, Input.class));
    }

    private static String capitalized(Class<?> primitive) {
        String name = primitive.getName();
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    private static <T extends AccessibleObject> T open(T member, Class<?> type) {
        if (!member.trySetAccessible()) {
            throw new IllegalArgumentException(type.getName()
                    + " is hidden in its module: make it public in an exported package, or add \"opens "
                    + type.getPackageName() + " to io.github.panampi.mpi\"");
        }
        return member;
    }

    @Override
    public void writeValue(Output out, Object value) throws IOException {
        checkDepth(++out.depth);
        out.writeBoolean(true);
        try {
            Objects.requireNonNull(writer).invokeExact(out, value);
        } catch (IOException | RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IOException(e);
        }
        out.depth--;
    }

    @Override
    public @Nullable Object read(Input in) throws IOException {
        if (!in.readBoolean()) {
            return null;
        }
        checkDepth(++in.depth);
        try {
            Object value = (Object) Objects.requireNonNull(reader).invokeExact(in);
            in.depth--;
            return value;
        } catch (IOException | RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IOException(e);
        }
    }

    private static void checkDepth(int depth) throws IOException {
        if (depth > DEEPEST) {
            throw new IOException(
                    "The value holds itself, or is nested more than " + DEEPEST + " deep: send a long chain as a list");
        }
    }
}
