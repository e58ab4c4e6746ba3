package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.raw.neutral.Constants.MPI_DATATYPE_NULL;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.panampi.raw.neutral.Calls.PMPI_Type_get_extent_x;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_size_x;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The bytes in one element of each datatype. */
final class TypeSizes {
    private static final HandleMap<Long> KNOWN = new HandleMap<>();

    private static final HandleMap<Boolean> OVERLAID = new HandleMap<>();

    private TypeSizes() {}

    /** Tells whether a datatype that has a size has no extent, so that any number of items take the room of one. */
    static boolean overlaid(long datatype) {
        Boolean known = OVERLAID.get(datatype);
        if (known == null && WireTypes.isPrimitive(datatype)) {
            return false;
        }
        if (known == null) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment bounds = arena.allocate(JAVA_LONG, 2);
                known = PMPI_Type_get_extent_x.call(datatype, bounds.address(), bounds.address() + Long.BYTES) == 0
                        && bounds.getAtIndex(JAVA_LONG, 1) == 0;
            }
            OVERLAID.put(datatype, known);
        }
        return known;
    }

    static long of(long datatype) {
        Long size = KNOWN.get(datatype);
        if (size == null) {
            size = ask(datatype);
            KNOWN.put(datatype, size == 0 ? null : size);
        }
        return size;
    }

    /** Returns the size without keeping it, or 0 for a handle that the library refuses. */
    static long ask(long datatype) {
        if (datatype == 0 || datatype == MPI_DATATYPE_NULL) {
            return 0;
        }
        if (WireTypes.isPrimitive(datatype)) {
            return WireTypes.sizeOfPrimitive(datatype);
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment size = arena.allocate(JAVA_LONG);
            return PMPI_Type_size_x.call(datatype, size.address()) == 0 ? size.get(JAVA_LONG, 0) : 0;
        }
    }

    /** Returns a number that changes whenever a handle may have come to mean another datatype. */
    static int version() {
        return KNOWN.version();
    }

    static void forget(long datatype) {
        KNOWN.put(datatype, null);
        OVERLAID.put(datatype, null);
        WireTypes.forget(datatype);
    }
}
