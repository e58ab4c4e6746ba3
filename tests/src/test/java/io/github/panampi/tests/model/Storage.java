package io.github.panampi.tests.model;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * One kind of memory, which the model reads and writes without panampi's help.
 *
 * @param read overwrites an image, in which the elements are laid out as C would, with what the memory holds
 * @param write does the reverse
 */
record Storage(Buf<?> buf, Consumer<byte[]> read, Consumer<byte[]> write) {
    enum Kind {
        ARRAY,
        SCOPE,
        CONFINED_ARENA,
        /** Native memory that the garbage collector frees, passed in place on the program's word. */
        VOUCHED_FOR,
        UNALIGNED,
        /** An array that blocking messages use in place. */
        ZERO_COPY_ARRAY,
        /** An NIO buffer in the other byte order. */
        SWAPPED,
        /** A two-dimensional array, whose rows differ in length. */
        ROWS
    }

    static Storage allocate(Kind kind, Element element, int count, Scope scope) {
        long bytes = (long) count * element.extent;
        boolean numbers = element.isPrimitive() && element != Element.BOOLEAN;
        return switch (kind) {
            case SCOPE -> of(scope.allocate(bytes, Long.BYTES), element);
            case CONFINED_ARENA -> of(scope.own(Arena.ofConfined()).allocate(bytes, Long.BYTES), element);
            case VOUCHED_FOR ->
                of(Arena.ofAuto().allocate(bytes, Long.BYTES), element).zeroCopy();
            case UNALIGNED -> of(scope.allocate(bytes + 1, Long.BYTES).asSlice(1), element);
            case ARRAY -> ofArray(element, element.type.newArray(count));
            case ZERO_COPY_ARRAY ->
                numbers
                        ? allocate(Kind.ARRAY, element, count, scope).zeroCopy()
                        : allocate(Kind.ARRAY, element, count, scope);
            case ROWS -> element.isPrimitive() ? rows(element, count) : allocate(Kind.ARRAY, element, count, scope);
            case SWAPPED ->
                numbers && element != Element.BYTE
                        ? swapped(element, count)
                        : allocate(Kind.SCOPE, element, count, scope);
        };
    }

    static Storage of(MemorySegment segment, Element element) {
        return of(Buf.of(segment, element.type), segment);
    }

    private static Storage of(Buf<?> buf, MemorySegment segment) {
        return new Storage(
                buf,
                image -> MemorySegment.ofArray(image).copyFrom(segment),
                image -> segment.copyFrom(MemorySegment.ofArray(image)));
    }

    /** Covers what {@link Type#newArray} makes. */
    static Storage ofArray(Element element, Object array) {
        return switch (array) {
            case byte[] values -> of(Buf.of(values), MemorySegment.ofArray(values));
            case char[] values -> of(Buf.of(values), MemorySegment.ofArray(values));
            case short[] values -> of(Buf.of(values), MemorySegment.ofArray(values));
            case int[] values -> of(Buf.of(values), MemorySegment.ofArray(values));
            case long[] values -> of(Buf.of(values), MemorySegment.ofArray(values));
            case float[] values -> of(Buf.of(values), MemorySegment.ofArray(values));
            case double[] values -> of(Buf.of(values), MemorySegment.ofArray(values));
            case boolean[] values -> ofBooleans(values);
            case Record[] values -> ofRecords(element, values);
            default -> of((MemorySegment) array, element);
        };
    }

    private static Storage ofBooleans(boolean[] values) {
        return new Storage(
                Buf.of(values),
                image -> IntStream.range(0, values.length).forEach(i -> image[i] = (byte) (values[i] ? 1 : 0)),
                image -> IntStream.range(0, values.length).forEach(i -> values[i] = image[i] != 0));
    }

    private static Storage ofRecords(Element element, Record[] values) {
        return new Storage(
                Buf.of(values),
                image -> {
                    ByteBuffer bytes = Element.wrap(image);
                    IntStream.range(0, values.length)
                            .forEach(i -> Element.layOut(values[i], bytes, i * element.extent));
                },
                image -> {
                    ByteBuffer bytes = Element.wrap(image);
                    Arrays.setAll(values, i -> element.toRecord(bytes, i * element.extent));
                });
    }

    private static Storage rows(Element element, int count) {
        SplittableRandom random = new SplittableRandom(count);
        List<Object> rows = new ArrayList<>();
        for (int left = count; left > 0 || random.nextBoolean(); ) {
            int length = Math.min(left, random.nextInt(3 + count / 5));
            rows.add(element.type.newArray(length));
            left -= length;
        }
        Buf<?> buf = switch (element) {
            case BOOLEAN -> Buf.of(rows.toArray(boolean[][]::new));
            case BYTE -> Buf.of(rows.toArray(byte[][]::new));
            case CHAR -> Buf.of(rows.toArray(char[][]::new));
            case SHORT -> Buf.of(rows.toArray(short[][]::new));
            case INT -> Buf.of(rows.toArray(int[][]::new));
            case LONG -> Buf.of(rows.toArray(long[][]::new));
            case FLOAT -> Buf.of(rows.toArray(float[][]::new));
            default -> Buf.of(rows.toArray(double[][]::new));
        };
        List<Storage> parts = rows.stream().map(row -> ofArray(element, row)).toList();
        return new Storage(
                buf,
                image -> {
                    ByteBuffer whole = ByteBuffer.wrap(image);
                    for (Storage part : parts) {
                        byte[] bytes = new byte[(int) part.buf.byteSize()];
                        part.read.accept(bytes);
                        whole.put(bytes);
                    }
                },
                image -> {
                    ByteBuffer whole = ByteBuffer.wrap(image);
                    for (Storage part : parts) {
                        byte[] bytes = new byte[(int) part.buf.byteSize()];
                        whole.get(bytes);
                        part.write.accept(bytes);
                    }
                });
    }

    private static Storage swapped(Element element, int count) {
        ByteBuffer bytes = ByteBuffer.allocateDirect(count * element.size).order(ByteOrder.BIG_ENDIAN);
        Buf<?> buf = switch (element) {
            case CHAR -> Buf.of(bytes.asCharBuffer());
            case SHORT -> Buf.of(bytes.asShortBuffer());
            case INT -> Buf.of(bytes.asIntBuffer());
            case LONG -> Buf.of(bytes.asLongBuffer());
            case FLOAT -> Buf.of(bytes.asFloatBuffer());
            default -> Buf.of(bytes.asDoubleBuffer());
        };
        return new Storage(
                buf,
                image -> {
                    bytes.get(0, image);
                    System.arraycopy(element.swapped(image), 0, image, 0, image.length);
                },
                image -> bytes.put(0, element.swapped(image)));
    }

    private Storage zeroCopy() {
        return new Storage(buf.zeroCopy(), read, write);
    }
}
