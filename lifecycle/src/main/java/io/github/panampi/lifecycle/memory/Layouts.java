package io.github.panampi.lifecycle.memory;

import io.github.panampi.memory.Type;
import java.lang.foreign.AddressLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.PaddingLayout;
import java.lang.foreign.SequenceLayout;
import java.lang.foreign.StructLayout;
import java.lang.foreign.UnionLayout;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Lays structs out as C does, and finds the values in a layout. */
public final class Layouts {
    private static final List<Type<?>> PRIMITIVES =
            List.of(Type.BYTE, Type.BOOLEAN, Type.CHAR, Type.SHORT, Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE);
    private static final Map<Type<?>, Runs> FIELDS = new ConcurrentHashMap<>();

    private Layouts() {}

    /** Returns a struct of these members, each at the next multiple of its alignment. */
    static StructLayout struct(List<MemoryLayout> members) {
        List<MemoryLayout> padded = new ArrayList<>();
        long size = 0;
        long alignment = 1;
        for (MemoryLayout member : members) {
            size += pad(padded, size, member.byteAlignment()) + member.byteSize();
            padded.add(member);
            alignment = Math.max(alignment, member.byteAlignment());
        }
        pad(padded, size, alignment);
        return MemoryLayout.structLayout(padded.toArray(MemoryLayout[]::new));
    }

    private static long pad(List<MemoryLayout> members, long size, long alignment) {
        long padding = -size & (alignment - 1);
        if (padding > 0) {
            members.add(MemoryLayout.paddingLayout(padding));
        }
        return padding;
    }

    /** Adds the padding that C puts at the end of a struct, so that an array of them stays aligned. */
    public static MemoryLayout padded(MemoryLayout layout) {
        if (layout.byteSize() % layout.byteAlignment() == 0) {
            return layout;
        }
        List<MemoryLayout> members =
                new ArrayList<>(layout instanceof StructLayout struct ? struct.memberLayouts() : List.of(layout));
        pad(members, layout.byteSize(), layout.byteAlignment());
        return MemoryLayout.structLayout(members.toArray(MemoryLayout[]::new))
                .withByteAlignment(layout.byteAlignment());
    }

    /** Returns where the values lie in one element of a type. */
    static Runs fields(Type<?> type) {
        return FIELDS.computeIfAbsent(type, key -> Runs.of(values(key.layout())));
    }

    /** Returns the primitive values in a layout. A union counts as bytes, and a pointer as a long. */
    public static Shape values(MemoryLayout layout) {
        return switch (layout) {
            case AddressLayout _ -> Shape.of(Type.LONG);
            case ValueLayout value -> {
                if (value.byteSize() > 1 && !value.order().equals(ByteOrder.nativeOrder())) {
                    throw new IllegalArgumentException(
                            "The layout " + value + " is not in this machine's byte order, which native code needs");
                }
                yield Shape.of(primitive(value.carrier()));
            }
            case PaddingLayout _ -> Shape.of(List.of());
            case UnionLayout union -> Shape.of(Type.BYTE).repeat(0, union.byteSize(), 1);
            case SequenceLayout array ->
                values(array.elementLayout())
                        .repeat(0, array.elementCount(), array.elementLayout().byteSize());
            case StructLayout struct -> {
                List<Shape.Block> members = new ArrayList<>();
                long offset = 0;
                for (MemoryLayout member : struct.memberLayouts()) {
                    members.add(new Shape.Block(offset, 1, member.byteSize(), values(member)));
                    offset += member.byteSize();
                }
                yield Shape.of(members);
            }
        };
    }

    static Type<?> primitive(Class<?> carrier) {
        return PRIMITIVES.stream()
                .filter(type -> ((ValueLayout) type.layout()).carrier() == carrier)
                .findFirst()
                .orElseThrow();
    }
}
