package io.github.panampi.mpi.internal.datatype;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.raw.neutral.Constants.MPI_C_BOOL;
import static io.github.panampi.raw.neutral.Constants.MPI_DOUBLE;
import static io.github.panampi.raw.neutral.Constants.MPI_FLOAT;
import static io.github.panampi.raw.neutral.Constants.MPI_INT16_T;
import static io.github.panampi.raw.neutral.Constants.MPI_INT32_T;
import static io.github.panampi.raw.neutral.Constants.MPI_INT64_T;
import static io.github.panampi.raw.neutral.Constants.MPI_INT8_T;
import static io.github.panampi.raw.neutral.Constants.MPI_UINT16_T;

import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Datatype.Combiner;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The MPI datatype of each primitive. Each has Java's width and sign, so reductions mean what they do in Java. */
public final class Datatypes {

    private static final Map<Type<?>, DerivedType> ELEMENTS = new ConcurrentHashMap<>();

    private Datatypes() {}

    @SuppressWarnings("ReferenceEquality") // There is one instance of each primitive type.
    public static long of(Type<?> type) {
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
        throw new IllegalArgumentException(type + " has no predefined datatype");
    }

    public static DerivedType element(Type<?> type) {
        RUNTIME.checkOpen();
        return ELEMENTS.computeIfAbsent(
                type, _ -> new DerivedType(TypeMap.of(type), new DerivedType.Recipe(Combiner.NAMED, List.of())));
    }
}
