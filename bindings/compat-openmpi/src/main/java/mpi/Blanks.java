package mpi;

import io.github.panampi.memory.Type;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one array of the wrong type that is let through. Programs ported from C pass an {@code int[]} of zeros as any type
 * when only the arrival of a message matters. Zero is the same in every type, so this moves no wrong data: the array is
 * never written, and a message that holds anything else is refused.
 */
final class Blanks {
    private Blanks() {}

    /** Returns zeros that fit the datatype if the buffer is such an array, and else null. */
    static @Nullable ByteBuffer standIn(Object buffer, int count, Datatype type) throws MPIException {
        if (!(buffer instanceof int[] array) || Type.INT.equals(type.leaf())) {
            return null;
        }
        Signature item = type.signature();
        long bytes = count * item.bytes();
        boolean fits = bytes >= 0 && bytes <= Math.min((long) array.length * Integer.BYTES, Integer.MAX_VALUE);
        return fits && item.runs().isEmpty() && IntStream.of(array).allMatch(value -> value == 0)
                ? ByteBuffer.allocate((int) bytes)
                : null;
    }

    static void checkStillBlank(ByteBuffer received, Datatype type) throws MPIException {
        if (!received.equals(ByteBuffer.allocate(received.capacity()))) {
            throw Views.wrongType(Type.INT, type);
        }
    }
}
