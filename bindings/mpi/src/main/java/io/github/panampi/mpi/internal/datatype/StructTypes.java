package io.github.panampi.mpi.internal.datatype;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.raw.neutral.Calls.PMPI_Type_create_resized;
import static io.github.panampi.raw.neutral.Calls.PMPI_Type_create_struct;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Item;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.lifecycle.memory.Shape;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.core.JavaRanks;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.faults.Fault;
import io.github.panampi.raw.neutral.Handles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Datatypes for packed structs that a C rank may receive through MPICH's UCX device.
 *
 * <p>That device cuts a contiguous message anywhere, and a receiver whose struct has padding fails on a value that is cut
 * in two. It cuts between values only if the sender's datatype names them, and does not look contiguous. A Java rank receives
 * into bytes, which may be cut anywhere.
 */
public final class StructTypes {
    private static final boolean NEEDED = Fault.CUTS_INSIDE_VALUES.present() && !JavaRanks.WORLD;

    /** So many values of one type. */
    private record Values(Type<?> type, long count) {}

    private record Key(List<Values> values, boolean sending) {}

    private static final Map<Key, NativeDatatype> MADE = new ConcurrentHashMap<>();

    private StructTypes() {}

    /** Tells whether a buffer's data must go under one of these. */
    public static boolean needed(Region<?> buffer) {
        return NEEDED && buffer.dataSize() > 0 && shape(buffer).primitives().element() == null;
    }

    /** Returns the datatype of what a buffer's {@linkplain Shape#unit shape repeats}. */
    static long of(Call call, Region<?> buffer, boolean sending) {
        Shape unit = shape(buffer);
        while (unit.dataSize() > unit.unit()) {
            unit = unit.blocks().getFirst().shape();
        }
        List<Values> values = new ArrayList<>();
        list(unit.primitives(), 1, values);
        long size = unit.dataSize();
        return MADE.compute(
                        new Key(values, sending),
                        (key, known) -> known == null || known.freed() ? make(call, key, size) : known)
                .handle();
    }

    private static Shape shape(Region<?> buffer) {
        Item item = buffer.item();
        return item == null ? Shape.of(buffer.type()) : item.shape();
    }

    private static void list(Shape shape, long copies, List<Values> values) {
        Type<?> element = shape.element();
        if (element != null) {
            values.add(new Values(element, copies * shape.dataSize() / element.dataSize()));
            return;
        }
        for (long i = 0; i < copies; i++) {
            shape.blocks().forEach(block -> list(block.shape(), block.count(), values));
        }
    }

    private static NativeDatatype make(Call call, Key key, long size) {
        long cell = call.alloc(Handles.SIZE);
        if (!key.sending) {
            check(NativeDatatype.bytesOfTwoKinds(call, size, cell));
            return new NativeDatatype(cell);
        }
        // The first value is a member of its own, whose extent reaches over the next.
        List<Values> members = new ArrayList<>(key.values);
        Values first = members.removeFirst();
        members.addAll(0, List.of(new Values(first.type, 1), new Values(first.type, first.count - 1)));
        members.removeIf(member -> member.count == 0);
        long[] types =
                members.stream().mapToLong(member -> Datatypes.of(member.type)).toArray();
        long[] offsets = new long[types.length];
        for (int i = 1; i < offsets.length; i++) {
            offsets[i] = offsets[i - 1]
                    + members.get(i - 1).count * members.get(i - 1).type.dataSize();
        }
        check(PMPI_Type_create_resized.call(types[0], 0, first.type.dataSize() + 1, cell));
        types[0] = Handles.read(cell);
        long counts = call.ints(members.stream()
                .mapToInt(member -> Math.toIntExact(member.count))
                .toArray());
        check(PMPI_Type_create_struct.call(
                types.length, counts, call.longs(offsets), Native.handles(call, types), cell));
        NativeDatatype.free(call, types[0]);
        NativeDatatype.resize(call, size, cell);
        return new NativeDatatype(cell);
    }
}
