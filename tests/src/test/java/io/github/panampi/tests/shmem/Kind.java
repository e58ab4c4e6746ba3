package io.github.panampi.tests.shmem;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.SymArray;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** One type of symmetric array, with its elements seen as longs so that a test can be written once for all. */
record Kind<A>(Type<A> type, BiFunction<Shmem, Long, SymArray<A>> factory) {
    static final List<Kind<?>> ALL = List.of(
            new Kind<>(Type.BYTE, Shmem::bytes),
            new Kind<>(Type.SHORT, Shmem::shorts),
            new Kind<>(Type.CHAR, Shmem::chars),
            new Kind<>(Type.INT, Shmem::ints),
            new Kind<>(Type.LONG, Shmem::longs),
            new Kind<>(Type.FLOAT, Shmem::floats),
            new Kind<>(Type.DOUBLE, Shmem::doubles));

    SymArray<A> allocate(Shmem shmem, long count) {
        return factory.apply(shmem, count);
    }

    boolean isReal() {
        return type.equals(Type.FLOAT) || type.equals(Type.DOUBLE);
    }

    Buf<A> buffer(long... values) {
        return switch (array(values)) {
            case byte[] array -> Buf.of(MemorySegment.ofArray(array), type);
            case short[] array -> Buf.of(MemorySegment.ofArray(array), type);
            case char[] array -> Buf.of(MemorySegment.ofArray(array), type);
            case int[] array -> Buf.of(MemorySegment.ofArray(array), type);
            case long[] array -> Buf.of(MemorySegment.ofArray(array), type);
            case float[] array -> Buf.of(MemorySegment.ofArray(array), type);
            case double[] array -> Buf.of(MemorySegment.ofArray(array), type);
            default -> throw new AssertionError(type);
        };
    }

    /** Returns the values, each cast to the element type. */
    A array(long... values) {
        A array = type.newArray(values.length);
        for (int i = 0; i < values.length; i++) {
            switch (array) {
                case byte[] bytes -> bytes[i] = (byte) values[i];
                case short[] shorts -> shorts[i] = (short) values[i];
                case char[] chars -> chars[i] = (char) values[i];
                case int[] ints -> ints[i] = (int) values[i];
                default -> Array.setLong(array, i, values[i]);
            }
        }
        return array;
    }

    void fill(SymArray<A> array, LongUnaryOperator value) {
        array.local().copyFrom(array(values(array.count(), value)));
    }

    void assertHolds(Buf<A> buffer, long... expected) {
        assertThat(buffer.toArray()).as("%s", buffer).isEqualTo(array(expected));
    }

    static long[] values(long count, LongUnaryOperator value) {
        return LongStream.range(0, count).map(value).toArray();
    }
}
