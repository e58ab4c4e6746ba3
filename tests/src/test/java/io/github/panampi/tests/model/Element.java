package io.github.panampi.tests.model;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import io.github.panampi.memory.Type;
import java.lang.foreign.MemoryLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.SplittableRandom;

/** A type of element, and its values as plain bytes: packed, or laid out as C would. */
@SuppressWarnings({"ImmutableEnumChecker", "UnsafeFinalization"}) // Nothing here changes, or is finalized.
enum Element {
    BYTE(Type.BYTE),
    BOOLEAN(Type.BOOLEAN),
    CHAR(Type.CHAR),
    SHORT(Type.SHORT),
    INT(Type.INT),
    LONG(Type.LONG),
    FLOAT(Type.FLOAT),
    DOUBLE(Type.DOUBLE),
    SHORT_AT(ShortAt.class, 8, new Field(0, SHORT), new Field(4, INT)),
    INT_AT(IntAt.class, 8, new Field(0, INT), new Field(4, INT)),
    LONG_AT(LongAt.class, 16, new Field(0, LONG), new Field(8, INT)),
    FLOAT_AT(FloatAt.class, 8, new Field(0, FLOAT), new Field(4, INT)),
    DOUBLE_AT(DoubleAt.class, 16, new Field(0, DOUBLE), new Field(8, INT)),
    PARTICLE(Particle.class, 16, new Field(0, INT), new Field(8, DOUBLE)),
    ITEM(Item.class, 24, new Field(0, SHORT), new Field(8, LONG), new Field(16, BYTE)),
    NESTED(Nested.class, 32, new Field(0, BOOLEAN), new Field(8, INT), new Field(16, DOUBLE), new Field(24, CHAR)),
    /** Starts with padding and holds an array, which no record does. */
    LAYOUT(
            Type.of(MemoryLayout.structLayout(
                    MemoryLayout.paddingLayout(4), MemoryLayout.sequenceLayout(2, JAVA_SHORT), JAVA_LONG)),
            null,
            16,
            new Field(4, SHORT),
            new Field(6, SHORT),
            new Field(8, LONG));

    public record ShortAt(short value, int at) {}

    public record IntAt(int value, int at) {}

    public record LongAt(long value, int at) {}

    public record FloatAt(float value, int at) {}

    public record DoubleAt(double value, int at) {}

    public record Particle(int id, double mass) {}

    public record Item(short a, long b, byte c) {}

    public record Nested(boolean alive, Particle particle, char mark) {}

    /** A primitive at an offset of the C struct. */
    record Field(int offset, Element value) {}

    final Type<?> type;
    /** Null unless Java holds these elements as records. */
    final Class<? extends Record> record;

    final List<Field> fields;
    final int size;
    final int extent;

    Element(Type<?> type) {
        this.type = type;
        this.record = null;
        this.fields = List.of(new Field(0, this));
        this.size = (int) type.dataSize();
        this.extent = size;
    }

    Element(Class<? extends Record> record, int extent, Field... fields) {
        this(Type.of(record), record, extent, fields);
    }

    Element(Type<?> type, Class<? extends Record> record, int extent, Field... fields) {
        this.type = type;
        this.record = record;
        this.fields = List.of(fields);
        this.size = this.fields.stream().mapToInt(field -> field.value.size).sum();
        this.extent = extent;
    }

    boolean isPrimitive() {
        return fields.size() == 1;
    }

    boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    boolean isPair() {
        return name().endsWith("_AT");
    }

    /** Returns packed elements with any bits that they can hold. */
    byte[] draw(SplittableRandom random, int count) {
        byte[] packed = new byte[count * size];
        random.nextBytes(packed);
        if (fields.getFirst().value == BOOLEAN) {
            for (int at = 0; at < packed.length; at += size) {
                packed[at] &= 1;
            }
        }
        return packed;
    }

    /** Copies one element from its packed form to where it is laid out. */
    void place(byte[] packed, int index, byte[] image, int offset) {
        int at = index * size;
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            System.arraycopy(packed, at, image, offset + field.offset, field.value.size);
            at += field.value.size;
        }
    }

    /** Does the reverse of {@link #place}. */
    void pick(byte[] image, int offset, byte[] packed, int index) {
        int at = index * size;
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            System.arraycopy(image, offset + field.offset, packed, at, field.value.size);
            at += field.value.size;
        }
    }

    /** Returns packed elements with the bytes of each value reversed. */
    byte[] swapped(byte[] packed) {
        byte[] swapped = new byte[packed.length];
        for (int at = 0; at < packed.length; ) {
            for (Field field : fields) {
                for (int i = 0; i < field.value.size; i++) {
                    swapped[at + i] = packed[at + field.value.size - 1 - i];
                }
                at += field.value.size;
            }
        }
        return swapped;
    }

    /** Returns the record that is laid out at an offset. */
    Record toRecord(ByteBuffer image, int at) {
        return switch (this) {
            case SHORT_AT -> new ShortAt(image.getShort(at), image.getInt(at + 4));
            case INT_AT -> new IntAt(image.getInt(at), image.getInt(at + 4));
            case LONG_AT -> new LongAt(image.getLong(at), image.getInt(at + 8));
            case FLOAT_AT -> new FloatAt(image.getFloat(at), image.getInt(at + 4));
            case DOUBLE_AT -> new DoubleAt(image.getDouble(at), image.getInt(at + 8));
            case PARTICLE -> new Particle(image.getInt(at), image.getDouble(at + 8));
            case ITEM -> new Item(image.getShort(at), image.getLong(at + 8), image.get(at + 16));
            default ->
                new Nested(image.get(at) != 0, (Particle) PARTICLE.toRecord(image, at + 8), image.getChar(at + 24));
        };
    }

    /** Does the reverse of {@link #toRecord}, and leaves the padding alone. */
    static void layOut(Record value, ByteBuffer image, int at) {
        switch (value) {
            case ShortAt pair -> image.putShort(at, pair.value).putInt(at + 4, pair.at);
            case IntAt pair -> image.putInt(at, pair.value).putInt(at + 4, pair.at);
            case LongAt pair -> image.putLong(at, pair.value).putInt(at + 8, pair.at);
            case FloatAt pair -> image.putFloat(at, pair.value).putInt(at + 4, pair.at);
            case DoubleAt pair -> image.putDouble(at, pair.value).putInt(at + 8, pair.at);
            case Particle particle -> image.putInt(at, particle.id).putDouble(at + 8, particle.mass);
            case Item item -> image.putShort(at, item.a).putLong(at + 8, item.b).put(at + 16, item.c);
            case Nested nested ->
                layOut(
                        nested.particle,
                        image.put(at, (byte) (nested.alive ? 1 : 0)).putChar(at + 24, nested.mark),
                        at + 8);
            default -> throw new AssertionError(value);
        }
    }

    static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }
}
