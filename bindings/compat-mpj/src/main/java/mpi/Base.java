package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;

/** The kind of array that a datatype lies over. The order gives the numbers of {@link Datatype#baseType}. */
enum Base {
    /** Of a datatype that holds no data. */
    NULL(Type.BYTE, Object.class),
    BYTE(Type.BYTE, byte[].class),
    CHAR(Type.CHAR, char[].class),
    SHORT(Type.SHORT, short[].class),
    BOOLEAN(Type.BOOLEAN, boolean[].class),
    INT(Type.INT, int[].class),
    LONG(Type.LONG, long[].class),
    FLOAT(Type.FLOAT, float[].class),
    DOUBLE(Type.DOUBLE, double[].class),
    PACKED(Type.BYTE, byte[].class),
    OBJECT(Type.BYTE, Object[].class);

    /** What the library is told that it moves. */
    @SuppressWarnings("ImmutableEnumChecker") // A type is immutable.
    final Type<?> wire;

    final Class<?> array;

    Base(Type<?> wire, Class<?> array) {
        this.wire = wire;
        this.array = array;
    }

    /** Returns MPJ Express's number, in which the two bound markers come before the objects. */
    int code() {
        return this == OBJECT ? ordinal() + 2 : ordinal();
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
