package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.enter;
import static io.github.panampi.raw.neutral.Constants.MPI_C_BOOL;
import static io.github.panampi.raw.neutral.Constants.MPI_DOUBLE;
import static io.github.panampi.raw.neutral.Constants.MPI_FLOAT;
import static io.github.panampi.raw.neutral.Constants.MPI_INT16_T;
import static io.github.panampi.raw.neutral.Constants.MPI_INT32_T;
import static io.github.panampi.raw.neutral.Constants.MPI_INT64_T;
import static io.github.panampi.raw.neutral.Constants.MPI_INT8_T;
import static io.github.panampi.raw.neutral.Constants.MPI_UINT16_T;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.lifecycle.memory.Shape;
import io.github.panampi.lifecycle.memory.ShapedRegion;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Datatype.Combiner;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The MPI datatype of a buffer's elements. Each has Java's width and sign, so reductions mean what they do in Java. */
final class Datatypes {
    private static final Map<Type<?>, KeptType> STRUCTS = new ConcurrentHashMap<>();
    private static final Map<Type<?>, DerivedType> ELEMENTS = new ConcurrentHashMap<>();

    private Datatypes() {}

    /** Returns the datatype of which the buffer holds {@code count()} items, valid for the length of the call. */
    static long of(Call call, Region<?> buffer) {
        return buffer.plain() ? of(buffer.type()) : derived(call, buffer);
    }

    private static long derived(Call call, Region<?> buffer) {
        if (buffer instanceof ShapedRegion<?> shaped && shaped.item() instanceof DerivedType datatype) {
            Shape packed = shaped.packedItem();
            return packed == null ? datatype.handle(call) : datatype.packedHandle(call, packed);
        }
        throw new AssertionError(buffer);
    }

    @SuppressWarnings("ReferenceEquality") // There is one instance of each primitive type.
    static long of(Type<?> type) {
        if (type == Type.BYTE) {
            return MPI_INT8_T;
        } else if (type == Type.DOUBLE) {
            return MPI_DOUBLE;
        } else if (type == Type.INT) {
            return MPI_INT32_T;
        } else if (type == Type.LONG) {
            return MPI_INT64_T;
        } else if (type == Type.FLOAT) {
            return MPI_FLOAT;
        } else if (type == Type.SHORT) {
            return MPI_INT16_T;
        } else if (type == Type.CHAR) {
            return MPI_UINT16_T;
        } else if (type == Type.BOOLEAN) {
            return MPI_C_BOOL;
        }
        KeptType kept = STRUCTS.get(type);
        return (kept == null || kept.freed() ? derive(type) : kept).handle();
    }

    private static KeptType derive(Type<?> type) {
        try (Call call = enter()) {
            return STRUCTS.compute(
                    type, (_, kept) -> kept == null || kept.freed() ? KeptType.struct(call, type) : kept);
        }
    }

    static DerivedType element(Type<?> type) {
        try (Call call = enter()) {
            return ELEMENTS.computeIfAbsent(
                    type,
                    _ -> new DerivedType(
                            call, of(type), Shape.of(type), new DerivedType.Recipe(Combiner.NAMED, List.of())));
        }
    }
}
