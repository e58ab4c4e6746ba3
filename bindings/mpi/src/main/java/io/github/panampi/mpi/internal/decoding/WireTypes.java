package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.raw.neutral.Constants.MPI_2INT;
import static io.github.panampi.raw.neutral.Constants.MPI_AINT;
import static io.github.panampi.raw.neutral.Constants.MPI_BAND;
import static io.github.panampi.raw.neutral.Constants.MPI_BOR;
import static io.github.panampi.raw.neutral.Constants.MPI_BXOR;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;
import static io.github.panampi.raw.neutral.Constants.MPI_COMBINER_STRUCT;
import static io.github.panampi.raw.neutral.Constants.MPI_COUNT;
import static io.github.panampi.raw.neutral.Constants.MPI_CXX_BOOL;
import static io.github.panampi.raw.neutral.Constants.MPI_C_BOOL;
import static io.github.panampi.raw.neutral.Constants.MPI_C_DOUBLE_COMPLEX;
import static io.github.panampi.raw.neutral.Constants.MPI_C_FLOAT_COMPLEX;
import static io.github.panampi.raw.neutral.Constants.MPI_DOUBLE;
import static io.github.panampi.raw.neutral.Constants.MPI_DOUBLE_INT;
import static io.github.panampi.raw.neutral.Constants.MPI_FLOAT;
import static io.github.panampi.raw.neutral.Constants.MPI_FLOAT_INT;
import static io.github.panampi.raw.neutral.Constants.MPI_INT;
import static io.github.panampi.raw.neutral.Constants.MPI_INT16_T;
import static io.github.panampi.raw.neutral.Constants.MPI_INT32_T;
import static io.github.panampi.raw.neutral.Constants.MPI_INT64_T;
import static io.github.panampi.raw.neutral.Constants.MPI_LAND;
import static io.github.panampi.raw.neutral.Constants.MPI_LONG;
import static io.github.panampi.raw.neutral.Constants.MPI_LONG_INT;
import static io.github.panampi.raw.neutral.Constants.MPI_LONG_LONG;
import static io.github.panampi.raw.neutral.Constants.MPI_LOR;
import static io.github.panampi.raw.neutral.Constants.MPI_LXOR;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX;
import static io.github.panampi.raw.neutral.Constants.MPI_MAXLOC;
import static io.github.panampi.raw.neutral.Constants.MPI_MIN;
import static io.github.panampi.raw.neutral.Constants.MPI_MINLOC;
import static io.github.panampi.raw.neutral.Constants.MPI_NO_OP;
import static io.github.panampi.raw.neutral.Constants.MPI_OFFSET;
import static io.github.panampi.raw.neutral.Constants.MPI_OP_NULL;
import static io.github.panampi.raw.neutral.Constants.MPI_PROD;
import static io.github.panampi.raw.neutral.Constants.MPI_REPLACE;
import static io.github.panampi.raw.neutral.Constants.MPI_SHORT;
import static io.github.panampi.raw.neutral.Constants.MPI_SHORT_INT;
import static io.github.panampi.raw.neutral.Constants.MPI_SUM;
import static io.github.panampi.raw.neutral.Constants.MPI_UINT16_T;
import static io.github.panampi.raw.neutral.Constants.MPI_UINT32_T;
import static io.github.panampi.raw.neutral.Constants.MPI_UINT64_T;
import static io.github.panampi.raw.neutral.Constants.MPI_UNSIGNED;
import static io.github.panampi.raw.neutral.Constants.MPI_UNSIGNED_LONG;
import static io.github.panampi.raw.neutral.Constants.MPI_UNSIGNED_LONG_LONG;
import static io.github.panampi.raw.neutral.Constants.MPI_UNSIGNED_SHORT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.tools.Signatures;
import io.github.panampi.memory.Type;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_free;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_get_contents;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_get_envelope;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.tool.Operator;
import io.github.panampi.tool.TypeSignature;
import io.github.panampi.tool.TypeSignature.Run;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the handles of datatypes and operations mean. */
final class WireTypes {
    private static final HandleMap<TypeSignature> KNOWN = new HandleMap<>();
    private static final Map<Long, List<Run>> PREDEFINED = new HashMap<>();

    static {
        define(Type.BYTE, 1, MPI_BYTE);
        define(Type.BOOLEAN, 1, MPI_C_BOOL, MPI_CXX_BOOL);
        define(Type.SHORT, 1, MPI_SHORT, MPI_INT16_T);
        define(Type.CHAR, 1, MPI_UNSIGNED_SHORT, MPI_UINT16_T);
        define(Type.INT, 1, MPI_INT, MPI_UNSIGNED, MPI_INT32_T, MPI_UINT32_T);
        define(Type.INT, 2, MPI_2INT);
        define(Type.LONG, 1, MPI_LONG, MPI_UNSIGNED_LONG, MPI_LONG_LONG, MPI_UNSIGNED_LONG_LONG);
        define(Type.LONG, 1, MPI_INT64_T, MPI_UINT64_T, MPI_AINT, MPI_COUNT, MPI_OFFSET);
        define(Type.FLOAT, 1, MPI_FLOAT);
        define(Type.FLOAT, 2, MPI_C_FLOAT_COMPLEX);
        define(Type.DOUBLE, 1, MPI_DOUBLE);
        define(Type.DOUBLE, 2, MPI_C_DOUBLE_COMPLEX);
        Run location = new Run(Type.INT, 1);
        PREDEFINED.put(MPI_SHORT_INT, List.of(new Run(Type.SHORT, 1), location));
        PREDEFINED.put(MPI_LONG_INT, List.of(new Run(Type.LONG, 1), location));
        PREDEFINED.put(MPI_FLOAT_INT, List.of(new Run(Type.FLOAT, 1), location));
        PREDEFINED.put(MPI_DOUBLE_INT, List.of(new Run(Type.DOUBLE, 1), location));
    }

    private static final long[] OPS = {
        MPI_SUM,
        MPI_PROD,
        MPI_MIN,
        MPI_MAX,
        MPI_BAND,
        MPI_BOR,
        MPI_BXOR,
        MPI_MINLOC,
        MPI_MAXLOC,
        MPI_REPLACE,
        MPI_NO_OP,
        MPI_LAND,
        MPI_LOR,
        MPI_LXOR
    };
    /** After {@code NONE}, they are in the order of {@link #OPS}. */
    private static final Operator[] OPERATORS = Operator.values();

    private WireTypes() {}

    private static void define(Type<?> primitive, int count, long... handles) {
        for (long handle : handles) {
            PREDEFINED.put(handle, List.of(new Run(primitive, count)));
        }
    }

    /** Tells whether a datatype is one of the predefined ones that Java's values travel under. */
    static boolean isPrimitive(long datatype) {
        return PREDEFINED.containsKey(datatype);
    }

    /** Returns the bytes in such a datatype, which spares a job the linking of the function that tells. */
    static long sizeOfPrimitive(long datatype) {
        long size = 0;
        for (Run run : PREDEFINED.getOrDefault(datatype, List.of())) {
            size += run.count() * run.primitive().dataSize();
        }
        return size;
    }

    static Operator operator(long op, long datatype) {
        if (datatype == MPI_C_BOOL && (op == MPI_LAND || op == MPI_LOR || op == MPI_LXOR)) {
            return op == MPI_LAND ? Operator.AND : op == MPI_LOR ? Operator.OR : Operator.XOR;
        }
        for (int i = 0; i < OPS.length; i++) {
            if (OPS[i] == op) {
                return OPERATORS[i + 1];
            }
        }
        return op == MPI_OP_NULL ? Operator.NONE : Operator.FUNCTION;
    }

    static TypeSignature signature(long datatype) {
        TypeSignature known = KNOWN.get(datatype);
        if (known == null) {
            if (TypeSizes.of(datatype) == 0) {
                return TypeSignature.BYTES;
            }
            try (Arena arena = Arena.ofConfined()) {
                known = Signatures.of(runs(arena, datatype));
            }
            KNOWN.put(datatype, known);
        }
        return known;
    }

    static void forget(long datatype) {
        KNOWN.put(datatype, null);
    }

    /** Returns the values of one item. Where they are too many or unknown, they are its bytes. */
    private static List<Run> runs(Arena arena, long datatype) {
        List<Run> runs = PREDEFINED.get(datatype);
        if (runs != null) {
            return runs;
        }
        long size = TypeSizes.ask(datatype);
        int[] envelope = envelope(arena, datatype);
        long ints = arena.allocate(JAVA_INT, envelope[0] + 1L).address();
        long places = arena.allocate(JAVA_LONG, envelope[1] + 1L).address();
        long types = arena.allocate(JAVA_LONG, envelope[2] + 1L).address();
        runs = new ArrayList<>();
        if (envelope[2] > 0
                && PMPI_Type_get_contents.call(datatype, envelope[0], envelope[1], envelope[2], ints, places, types)
                        == 0) {
            for (int i = 0; i < envelope[2]; i++) {
                long part = Decoders.handleAt(types, i);
                long copies = envelope[3] == MPI_COMBINER_STRUCT
                        ? Decoders.intAt(ints, i + 1)
                        : size / Math.max(1, TypeSizes.ask(part));
                repeat(runs(arena, part), copies, runs);
                if (envelope(arena, part)[2] > 0) {
                    PMPI_Type_free.call(types + (long) i * Handles.SIZE);
                }
            }
        }
        boolean known = !runs.isEmpty() && runs.size() <= Signatures.MOST_RUNS;
        return known ? runs : size == 0 ? List.of() : List.of(new Run(Type.BYTE, size));
    }

    private static void repeat(List<Run> item, long copies, List<Run> runs) {
        if (item.size() == 1 && copies > 0) {
            runs.add(new Run(item.getFirst().primitive(), item.getFirst().count() * copies));
            return;
        }
        for (long i = 0; i < copies && !item.isEmpty() && runs.size() <= Signatures.MOST_RUNS; i++) {
            runs.addAll(item);
        }
    }

    /** Returns the numbers of ints, addresses and datatypes that made a datatype, and its combiner. */
    private static int[] envelope(Arena arena, long datatype) {
        long cells = arena.allocate(JAVA_INT, 4).address();
        int code = PMPI_Type_get_envelope.call(datatype, cells, cells + 4, cells + 8, cells + 12);
        return code == 0 ? Mem.getInts(cells, 4) : new int[4];
    }
}
