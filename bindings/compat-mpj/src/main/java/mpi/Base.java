package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;

/** The kind of array that a datatype lies over. */
enum Base {
    /** Of a datatype that holds no data. */
    NULL(0, Type.BYTE, Object.class),
    BYTE(1, Type.BYTE, byte[].class),
    CHAR(2, Type.CHAR, char[].class),
    SHORT(3, Type.SHORT, short[].class),
    BOOLEAN(4, Type.BOOLEAN, boolean[].class),
    INT(5, Type.INT, int[].class),
    LONG(6, Type.LONG, long[].class),
    FLOAT(7, Type.FLOAT, float[].class),
    DOUBLE(8, Type.DOUBLE, double[].class),
    PACKED(9, Type.BYTE, byte[].class),
    OBJECT(12, Type.BYTE, Object[].class);

    /** Its number in {@link Datatype#baseType}. */
    final int code;

    /** What the library is told that it moves. */
    @SuppressWarnings("ImmutableEnumChecker") // A type is immutable.
    final Type<?> wire;

    final Class<?> array;

    Base(int code, Type<?> wire, Class<?> array) {
        this.code = code;
        this.wire = wire;
        this.array = array;
    }

    /** Returns the bytes of one element, or 0 where there is no such number. */
    int bytes() {
        return this == OBJECT || this == NULL ? 0 : (int) wire.dataSize();
    }

    /** Returns a view of an array of primitives. */
    static Buf<?> view(Object array) {
        return switch (array) {
            case double[] values -> Buf.of(values);
            case int[] values -> Buf.of(values);
            case byte[] values -> Buf.of(values);
            case long[] values -> Buf.of(values);
            case float[] values -> Buf.of(values);
            case char[] values -> Buf.of(values);
            case short[] values -> Buf.of(values);
            default -> Buf.of((boolean[]) array);
        };
    }

    static <A> void copy(Buf<A> data, MemorySegment to) {
        Buf.of(to, data.type()).copyFrom(data.toArray());
    }

    @Override
    public String toString() {
        return "MPI." + name();
    }
}
