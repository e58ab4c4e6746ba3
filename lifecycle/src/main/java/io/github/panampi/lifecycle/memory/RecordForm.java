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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
    final Loops loops;

    /** What {@link RecordLoops} does. */
    interface Loops {
        /** Returns the index of the first record that is null or holds a null, or -1. */
        int firstIncomplete(@Nullable Record[] records, int from, int to);

        /** Writes records side by side, and zeros for one that is incomplete. Tells whether none was. */
        boolean pack(@Nullable Record[] records, int from, int count, long address);

        void unpack(long address, @Nullable Record[] records, int from, int count);
    }

    /**
     * The constants of one record class's loops.
     *
     * @param size the bytes of a packed record
     * @param reader {@code (long address) -> Record}
     * @param writer {@code (long address, Record value) -> void}
     * @param complete {@code (Record value) -> boolean}, true if there is no null at any depth
     */
    record Parts(Class<?> type, long size, MethodHandle reader, MethodHandle writer, MethodHandle complete) {}

    private RecordForm(Class<?> type) throws ReflectiveOperationException {
        layout = layoutOf(type, List.of());
        Parts parts = new Parts(
                type,
                Layouts.values(layout).dataSize(),
                reader(type, layout, 0).asType(methodType(Record.class, long.class)),
                writer(type, layout, 0).asType(methodType(void.class, long.class, Record.class)),
                complete(type).asType(methodType(boolean.class, Record.class)));
        loops = (Loops) Specialized.copyOf(MethodHandles.lookup(), RecordLoops.class, parts);
    }

    /** Returns the form of a record class. */
    public static RecordForm of(Class<?> type) {
        return FORMS.get(type);
    }

    /** Returns the struct, whose members have the components' names. */
    public StructLayout layout() {
        return layout;
    }

    private static MethodHandle complete(Class<?> type) throws ReflectiveOperationException {
        MethodHandle no = MethodHandles.dropArguments(MethodHandles.constant(boolean.class, false), 0, type);
        MethodHandle parts = MethodHandles.dropArguments(MethodHandles.constant(boolean.class, true), 0, type);
        for (RecordComponent component : type.getRecordComponents()) {
            if (component.getType().isRecord()) {
                MethodHandle get = MethodHandles.lookup().unreflect(open(component.getAccessor(), type));
                parts = MethodHandles.guardWithTest(
                        MethodHandles.filterArguments(complete(component.getType()), 0, get), parts, no);
            }
        }
        MethodHandle present = MethodHandles.publicLookup()
                .findStatic(Objects.class, "nonNull", methodType(boolean.class, Object.class))
                .asType(methodType(boolean.class, type));
        return MethodHandles.guardWithTest(present, parts, no);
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
