package io.github.panampi.mpi.internal.mpit;

import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_CHAR;
import static io.github.panampi.raw.neutral.Constants.MPI_COUNT;
import static io.github.panampi.raw.neutral.Constants.MPI_C_BOOL;
import static io.github.panampi.raw.neutral.Constants.MPI_DOUBLE;
import static io.github.panampi.raw.neutral.Constants.MPI_INT;
import static io.github.panampi.raw.neutral.Constants.MPI_INT32_T;
import static io.github.panampi.raw.neutral.Constants.MPI_INT64_T;
import static io.github.panampi.raw.neutral.Constants.MPI_LONG;
import static io.github.panampi.raw.neutral.Constants.MPI_UINT32_T;
import static io.github.panampi.raw.neutral.Constants.MPI_UINT64_T;
import static io.github.panampi.raw.neutral.Constants.MPI_UNSIGNED;
import static io.github.panampi.raw.neutral.Constants.MPI_UNSIGNED_LONG;
import static io.github.panampi.raw.neutral.Constants.MPI_UNSIGNED_LONG_LONG;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How the values of a control or performance variable are stored in C, and what they are in Java. */
public record VariableType<T>(Class<T> java, Storage storage) {
    /** Open MPI copies a whole string, whatever length it has announced. Linux passes no longer variable. */
    private static final int TEXT_BYTES = 1 << 17;

    enum Storage {
        INT,
        UNSIGNED,
        LONG,
        DOUBLE,
        BOOL,
        TEXT
    }

    static @Nullable VariableType<?> of(long datatype) {
        if (List.of(MPI_INT, MPI_INT32_T).contains(datatype)) {
            return new VariableType<>(Long.class, Storage.INT);
        }
        if (List.of(MPI_UNSIGNED, MPI_UINT32_T).contains(datatype)) {
            return new VariableType<>(Long.class, Storage.UNSIGNED);
        }
        if (List.of(MPI_LONG, MPI_COUNT, MPI_INT64_T, MPI_UNSIGNED_LONG, MPI_UNSIGNED_LONG_LONG, MPI_UINT64_T)
                .contains(datatype)) {
            return new VariableType<>(Long.class, Storage.LONG);
        }
        if (datatype == MPI_DOUBLE) {
            return new VariableType<>(Double.class, Storage.DOUBLE);
        }
        if (datatype == MPI_C_BOOL) {
            return new VariableType<>(Boolean.class, Storage.BOOL);
        }
        return datatype == MPI_CHAR ? new VariableType<>(String.class, Storage.TEXT) : null;
    }

    public MemorySegment allocate(Arena arena, int count) {
        return arena.allocate(JAVA_LONG, count + (storage == Storage.TEXT ? TEXT_BYTES / Long.BYTES + 1L : 1L));
    }

    public List<T> read(MemorySegment data, int count) {
        return IntStream.range(0, storage == Storage.TEXT ? 1 : count)
                .mapToObj(i -> java.cast(element(data, i)))
                .toList();
    }

    private Object element(MemorySegment data, int i) {
        return switch (storage) {
            case INT -> (long) data.getAtIndex(JAVA_INT, i);
            case UNSIGNED -> Integer.toUnsignedLong(data.getAtIndex(JAVA_INT, i));
            case LONG -> data.getAtIndex(JAVA_LONG, i);
            case DOUBLE -> data.getAtIndex(JAVA_DOUBLE, i);
            case BOOL -> data.getAtIndex(JAVA_BOOLEAN, i);
            case TEXT -> data.getString(0);
        };
    }

    public void write(String name, List<T> values, MemorySegment data, int count) {
        int needed = storage == Storage.TEXT ? 1 : count;
        if (values.size() != needed) {
            throw refuse("The variable " + name + " holds " + needed + " value(s), not " + values.size());
        }
        for (int i = 0; i < needed; i++) {
            T value = values.get(i);
            if (value instanceof String text && text.getBytes(StandardCharsets.UTF_8).length >= count) {
                throw refuse("The variable " + name + " holds at most " + (count - 1) + " bytes");
            }
            switch (storage) {
                case INT, UNSIGNED -> data.setAtIndex(JAVA_INT, i, ((Long) value).intValue());
                case LONG -> data.setAtIndex(JAVA_LONG, i, (Long) value);
                case DOUBLE -> data.setAtIndex(JAVA_DOUBLE, i, (Double) value);
                case BOOL -> data.setAtIndex(JAVA_BOOLEAN, i, (Boolean) value);
                case TEXT -> data.setString(0, (String) value);
            }
            if (!element(data, i).equals(value)) {
                throw refuse("The variable " + name + " cannot hold " + value);
            }
        }
    }
}
