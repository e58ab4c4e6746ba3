package io.github.panampi.lifecycle.memory;

import static java.lang.invoke.MethodType.methodType;

import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.StructLayout;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A record class as a C struct: its layout, and how an instance is packed into native memory and read back. */
public final class RecordForm {
    private static final ClassValue<RecordForm> FORMS = new ClassValue<>() {
        @Override
        protected RecordForm computeValue(Class<?> type) {
            try {
                return new RecordForm(type);
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException("Cannot read the components of " + type.getName(), e);
            }
        }
    };

    private final StructLayout layout;
    /** {@code (long address) -> Record} */
    private final MethodHandle reader;
    /** {@code (long address, Record value) -> void} */
    private final MethodHandle writer;

    private final Nested[] nested;

    /** A component that is a record too. Its accessor is {@code (Record) -> Record}. */
    private record Nested(MethodHandle accessor, RecordForm form) {}

    private RecordForm(Class<?> type) throws ReflectiveOperationException {
        layout = layoutOf(type, List.of());
        reader = reader(type, layout, 0).asType(methodType(Record.class, long.class));
        writer = writer(type, layout, 0).asType(methodType(void.class, long.class, Record.class));
        List<Nested> records = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            if (component.getType().isRecord()) {
                MethodHandle accessor = MethodHandles.lookup().unreflect(open(component.getAccessor(), type));
                records.add(
                        new Nested(accessor.asType(methodType(Record.class, Record.class)), of(component.getType())));
            }
        }
        nested = records.toArray(Nested[]::new);
    }

    /** Returns the form of a record class. */
    public static RecordForm of(Class<?> type) {
        return FORMS.get(type);
    }

    /** Returns the struct, whose members have the components' names. */
    public StructLayout layout() {
        return layout;
    }

    /** Tells whether a record holds no null at any depth, and so can be written. */
    boolean complete(Record value) {
        try {
            for (Nested component : nested) {
                Record part = (Record) component.accessor.invokeExact(value);
                if (part == null || !component.form.complete(part)) {
                    return false;
                }
            }
            return true;
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new UndeclaredThrowableException(e);
        }
    }

    Record read(long address) {
        try {
            return (Record) reader.invokeExact(address);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new UndeclaredThrowableException(e);
        }
    }

    void write(long address, Record value) {
        try {
            writer.invokeExact(address, value);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new UndeclaredThrowableException(e);
        }
    }

    private static StructLayout layoutOf(Class<?> type, List<Class<?>> enclosing) {
        if (!type.isRecord() || type.getRecordComponents().length == 0) {
            throw new IllegalArgumentException(type.getName() + " is not a record class with components");
        }
        if (enclosing.contains(type)) {
            throw new IllegalArgumentException(type.getName() + " contains itself, so it has no fixed size");
        }
        List<Class<?>> path = new ArrayList<>(enclosing);
        path.add(type);
        List<MemoryLayout> members = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            Class<?> part = component.getType();
            if (!part.isPrimitive() && !part.isRecord()) {
                throw new IllegalArgumentException("The component " + component.getName() + " of " + type.getName()
                        + " is a " + part.getSimpleName() + ", which has no fixed size: use primitives and records,"
                        + " or a MemoryLayout for a struct that holds an array");
            }
            MemoryLayout member = part.isRecord()
                    ? layoutOf(part, path)
                    : Layouts.primitive(part).layout();
            members.add(member.withName(component.getName()));
        }
        return Layouts.struct(members).withName(type.getSimpleName());
    }

    private static MethodHandle reader(Class<?> type, MemoryLayout layout, long offset)
            throws ReflectiveOperationException {
        if (layout instanceof ValueLayout value) {
            return access(value, offset, VarHandle.AccessMode.GET);
        }
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] parts =
                Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
        MethodHandle make = MethodHandles.lookup().unreflectConstructor(open(type.getDeclaredConstructor(parts), type));
        // One argument at a time is replaced by a read from the address, which stays the last argument.
        make = MethodHandles.dropArguments(make, parts.length, long.class);
        for (int i = parts.length - 1; i >= 0; i--) {
            PathElement member = PathElement.groupElement(components[i].getName());
            make = MethodHandles.foldArguments(
                    make, i, reader(parts[i], layout.select(member), offset + packedOffset(layout, member)));
        }
        return make;
    }

    private static MethodHandle writer(Class<?> type, MemoryLayout layout, long offset)
            throws ReflectiveOperationException {
        if (layout instanceof ValueLayout value) {
            return access(value, offset, VarHandle.AccessMode.SET);
        }
        MethodHandle all = MethodHandles.empty(methodType(void.class, long.class, type));
        for (RecordComponent component : type.getRecordComponents()) {
            PathElement member = PathElement.groupElement(component.getName());
            MethodHandle get = MethodHandles.lookup().unreflect(open(component.getAccessor(), type));
            MethodHandle put =
                    writer(component.getType(), layout.select(member), offset + packedOffset(layout, member));
            all = MethodHandles.foldArguments(all, MethodHandles.filterArguments(put, 1, get));
        }
        return all;
    }

    /** Returns the bytes of data that come before a member of a struct. */
    private static long packedOffset(MemoryLayout struct, PathElement member) {
        return Layouts.values(struct).dataBelow(struct.byteOffset(member));
    }

    /** Reads or writes a value that lies {@code offset} bytes after an address. */
    private static MethodHandle access(ValueLayout value, long offset, VarHandle.AccessMode mode) {
        return value.withByteAlignment(1).varHandle().toMethodHandle(mode).bindTo(Mem.ALL.asSlice(offset));
    }

    private static <T extends AccessibleObject> T open(T member, Class<?> type) {
        if (!member.trySetAccessible()) {
            throw new IllegalArgumentException(type.getName()
                    + " is hidden in its module: make it public in an exported" + " package, or add \"opens "
                    + type.getPackageName() + " to io.github.panampi.lifecycle\"");
        }
        return member;
    }
}
