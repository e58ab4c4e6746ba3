package io.github.panampi.mpi.internal.codec;

import io.github.panampi.mpi.Codec;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How the values of one reference type are written. Each begins with a number, which is 0 for null and is then all. */
interface Format {
    /** Writes a value that is not null. */
    void writeValue(Output out, Object value) throws IOException;

    @Nullable
    Object read(Input in) throws IOException;

    default void write(Output out, @Nullable Object value) throws IOException {
        if (value == null) {
            out.writeUnsigned(0);
        } else {
            writeValue(out, value);
        }
    }

    /** A byte for each char if all are Latin-1, and else two. Unlike UTF-8, that holds every string as it is. */
    record OfString() implements Format {
        @Override
        @SuppressWarnings("deprecation") // The low bytes are what is wanted, with no array between.
        public void writeValue(Output out, Object value) throws IOException {
            String text = (String) value;
            int bits = 0;
            for (int i = 0; i < text.length(); i++) {
                bits |= text.charAt(i);
            }
            int wide = bits > 0xFF ? 1 : 0;
            out.writeUnsigned(2L * text.length() + wide + 1);
            int at = out.add((long) text.length() << wide);
            if (wide == 0) {
                text.getBytes(0, text.length(), out.bytes(), at);
            } else {
                view(out.bytes(), at).asCharBuffer().put(text);
            }
        }

        @Override
        @SuppressWarnings("deprecation") // This constructor is for just such bytes, and small enough to be inlined.
        public @Nullable Object read(Input in) throws IOException {
            long head = in.readUpTo(2L * Integer.MAX_VALUE) - 1;
            if (head < 0) {
                return null;
            }
            int length = (int) (head / 2);
            return head % 2 == 0
                    ? new String(in.bytes, 0, in.take(length), length)
                    : view(in.bytes, in.take(2L * length))
                            .asCharBuffer()
                            .limit(length)
                            .toString();
        }
    }

    record OfEnum(List<?> constants) implements Format {
        @Override
        @SuppressWarnings("EnumOrdinal") // The fingerprint covers the constants and their order.
        public void writeValue(Output out, Object value) throws IOException {
            int ordinal = ((Enum<?>) value).ordinal();
            if (ordinal >= constants.size() || !value.equals(constants.get(ordinal))) {
                throw new ClassCastException(value.getClass().getName() + " is not the declared enum");
            }
            out.writeUnsigned(ordinal + 1L);
        }

        @Override
        public @Nullable Object read(Input in) throws IOException {
            int number = (int) in.readUpTo(constants.size());
            return number == 0 ? null : constants.get(number - 1);
        }
    }

    /** The lists are filled in afterwards, since an alternative may hold the interface. */
    record OfSealed(List<Class<?>> classes, List<Format> formats) implements Format {
        @Override
        public void writeValue(Output out, Object value) throws IOException {
            for (int i = 0; i < classes.size(); i++) {
                if (classes.get(i).isInstance(value)) {
                    out.writeUnsigned(i + 1L);
                    formats.get(i).writeValue(out, value);
                    return;
                }
            }
            throw new ClassCastException(value.getClass().getName() + " is none of " + classes);
        }

        @Override
        public @Nullable Object read(Input in) throws IOException {
            int number = (int) in.readUpTo(formats.size());
            return number == 0 ? null : formats.get(number - 1).read(in);
        }
    }

    /** An array of primitives, each of which takes {@code width} bytes. */
    record OfPrimitives(Class<?> element, int width) implements Format {
        @Override
        public void writeValue(Output out, Object value) throws IOException {
            int length = Array.getLength(element.arrayType().cast(value));
            out.writeUnsigned(length + 1L);
            int at = out.add((long) length * width);
            ByteBuffer to = view(out.bytes(), at);
            switch (value) {
                case byte[] array -> to.put(array);
                case char[] array -> to.asCharBuffer().put(array);
                case short[] array -> to.asShortBuffer().put(array);
                case int[] array -> to.asIntBuffer().put(array);
                case long[] array -> to.asLongBuffer().put(array);
                case float[] array -> to.asFloatBuffer().put(array);
                case double[] array -> to.asDoubleBuffer().put(array);
                default -> {
                    for (boolean truth : (boolean[]) value) {
                        to.put((byte) (truth ? 1 : 0));
                    }
                }
            }
        }

        @Override
        public @Nullable Object read(Input in) throws IOException {
            int length = in.readLength();
            if (length < 0) {
                return null;
            }
            ByteBuffer from = view(in.bytes, in.take((long) length * width));
            Object value = Array.newInstance(element, length);
            switch (value) {
                case byte[] array -> from.get(array);
                case char[] array -> from.asCharBuffer().get(array);
                case short[] array -> from.asShortBuffer().get(array);
                case int[] array -> from.asIntBuffer().get(array);
                case long[] array -> from.asLongBuffer().get(array);
                case float[] array -> from.asFloatBuffer().get(array);
                case double[] array -> from.asDoubleBuffer().get(array);
                default -> {
                    for (int i = 0; i < length; i++) {
                        ((boolean[]) value)[i] = from.get() != 0;
                    }
                }
            }
            return value;
        }
    }

    record OfArray(Class<?> element, Format format) implements Format {
        @Override
        public void writeValue(Output out, Object value) throws IOException {
            writeAll(out, (Object[]) value, format);
        }

        @Override
        public @Nullable Object read(Input in) throws IOException {
            int length = in.readLength();
            if (length < 0) {
                return null;
            }
            @Nullable Object[] array = (Object[]) Array.newInstance(element, length);
            for (int i = 0; i < length; i++) {
                array[i] = format.read(in);
            }
            return array;
        }
    }

    record OfCollection(boolean set, Format format) implements Format {
        @Override
        public void writeValue(Output out, Object value) throws IOException {
            writeAll(out, ((Collection<?>) value).toArray(), format);
        }

        @Override
        public @Nullable Object read(Input in) throws IOException {
            int length = in.readLength();
            if (length < 0) {
                return null;
            }
            Collection<@Nullable Object> all = set ? LinkedHashSet.newLinkedHashSet(length) : new ArrayList<>(length);
            for (int i = 0; i < length; i++) {
                if (!all.add(format.read(in))) {
                    throw new IOException("A set in the message has two equal elements");
                }
            }
            return all;
        }
    }

    record OfMap(Format keys, Format values) implements Format {
        @Override
        public void writeValue(Output out, Object value) throws IOException {
            Object[] entries = ((Map<?, ?>) value).entrySet().toArray();
            out.writeUnsigned(entries.length + 1L);
            for (Object each : entries) {
                Map.Entry<?, ?> entry = (Map.Entry<?, ?>) each;
                keys.write(out, entry.getKey());
                values.write(out, entry.getValue());
            }
        }

        @Override
        public @Nullable Object read(Input in) throws IOException {
            int length = in.readLength();
            if (length < 0) {
                return null;
            }
            Map<@Nullable Object, @Nullable Object> map = LinkedHashMap.newLinkedHashMap(length);
            for (int i = 0; i < length; i++) {
                map.put(keys.read(in), values.read(in));
                if (map.size() <= i) {
                    throw new IOException("A map in the message has two equal keys");
                }
            }
            return map;
        }
    }

    /** The bytes of any other codec, after their length. */
    record OfCodec<T>(Codec<T> codec) implements Format {
        @Override
        @SuppressWarnings("unchecked") // It is given only the codec's own values.
        public void writeValue(Output out, Object value) throws IOException {
            byte[] encoded = Objects.requireNonNull(codec.encode((T) value), "The codec returned null");
            out.writeUnsigned(encoded.length + 1L);
            int at = out.add(encoded.length);
            System.arraycopy(encoded, 0, out.bytes(), at, encoded.length);
        }

        @Override
        public @Nullable Object read(Input in) throws IOException {
            int length = in.readLength();
            if (length < 0) {
                return null;
            }
            int at = in.take(length);
            return codec.decode(Arrays.copyOfRange(in.bytes, at, at + length));
        }
    }

    private static void writeAll(Output out, @Nullable Object[] elements, Format format) throws IOException {
        out.writeUnsigned(elements.length + 1L);
        for (Object element : elements) {
            format.write(out, element);
        }
    }

    private static ByteBuffer view(byte[] bytes, int start) {
        return ByteBuffer.wrap(bytes).position(start).order(ByteOrder.LITTLE_ENDIAN);
    }
}
