package mpi;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A C struct in bytes. A subclass adds its fields in order, keeps the offsets that it gets back, and reads and writes
 * them in a subclass of {@link Data}. No padding goes between fields unless {@link #setOffset} asks for it.
 */
public abstract class Struct {
    private record Field(int offset, int length, Datatype type) {}

    private final List<Field> fields = new ArrayList<>();
    private int end;
    private int extent;
    private @Nullable Datatype type;

    /** For subclasses. */
    public Struct() {}

    /** Returns a new object of the subclass's own kind of {@link Data}. */
    protected abstract Data newData();

    /** Returns the struct's datatype ({@code MPI_Type_create_struct}). No field can be added after that. */
    public final Datatype getType() throws MPIException {
        if (type == null) {
            Datatype made = Datatype.createStruct(
                    fields.stream().mapToInt(Field::length).toArray(),
                    fields.stream().mapToInt(Field::offset).toArray(),
                    fields.stream().map(Field::type).toArray(Datatype[]::new));
            extent = made.getExtent();
            type = made;
        }
        return type;
    }

    /** Returns the bytes from one struct to the next. */
    public final int getExtent() throws MPIException {
        getType();
        return extent;
    }

    /** Makes this the struct of a predefined datatype, which cannot be asked for its extent before {@code Init}. */
    final void standFor(Datatype predefined, int bytes) {
        type = predefined;
        extent = bytes;
    }

    /** Returns the first struct in a buffer. */
    @SuppressWarnings("TypeParameterUnusedInFormals") // The signature is the original's.
    public final <D extends Data> D getData(ByteBuffer buffer) throws MPIException {
        return getData(buffer, 0);
    }

    /** Returns the struct at an index in a buffer. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public final <D extends Data> D getData(ByteBuffer buffer, int index) throws MPIException {
        return dataAt(buffer, Math.multiplyExact(index, getExtent()));
    }

    /** Returns the first struct in an array. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public final <D extends Data> D getData(byte[] array) throws MPIException {
        return getData(array, 0);
    }

    /** Returns the struct at an index in an array. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public final <D extends Data> D getData(byte[] array, int index) throws MPIException {
        return getData(MPI.slice(array, 0), index);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The caller knows what its newData returns.
    private <D extends Data> D dataAt(ByteBuffer buffer, int start) {
        Data data = newData();
        data.buffer = buffer;
        data.start = start;
        return (D) data;
    }

    /** Puts the next field at an offset in bytes, past the fields so far. */
    public final Struct setOffset(int offset) {
        checkOpen();
        if (offset < end) {
            throw new IllegalArgumentException(
                    "The offset " + offset + " lies within the fields so far, which end at " + end);
        }
        end = offset;
        return this;
    }

    /** Adds a byte, and returns its offset. */
    public final int addByte() {
        return addByte(1);
    }

    /** Adds an array of bytes, and returns its offset. */
    public final int addByte(int length) {
        return add(MPI.BYTE, Byte.BYTES, length);
    }

    /** Adds a char, and returns its offset. */
    public final int addChar() {
        return addChar(1);
    }

    /** Adds an array of chars, and returns its offset. */
    public final int addChar(int length) {
        return add(MPI.CHAR, Character.BYTES, length);
    }

    /** Adds a short, and returns its offset. */
    public final int addShort() {
        return addShort(1);
    }

    /** Adds an array of shorts, and returns its offset. */
    public final int addShort(int length) {
        return add(MPI.SHORT, Short.BYTES, length);
    }

    /** Adds an int, and returns its offset. */
    public final int addInt() {
        return addInt(1);
    }

    /** Adds an array of ints, and returns its offset. */
    public final int addInt(int length) {
        return add(MPI.INT, Integer.BYTES, length);
    }

    /** Adds a long, and returns its offset. */
    public final int addLong() {
        return addLong(1);
    }

    /** Adds an array of longs, and returns its offset. */
    public final int addLong(int length) {
        return add(MPI.LONG, Long.BYTES, length);
    }

    /** Adds a float, and returns its offset. */
    public final int addFloat() {
        return addFloat(1);
    }

    /** Adds an array of floats, and returns its offset. */
    public final int addFloat(int length) {
        return add(MPI.FLOAT, Float.BYTES, length);
    }

    /** Adds a double, and returns its offset. */
    public final int addDouble() {
        return addDouble(1);
    }

    /** Adds an array of doubles, and returns its offset. */
    public final int addDouble(int length) {
        return add(MPI.DOUBLE, Double.BYTES, length);
    }

    /** Adds another struct, and returns its offset. */
    public final int addStruct(Struct struct) throws MPIException {
        return addStruct(struct, 1);
    }

    /** Adds an array of other structs, and returns its offset. */
    public final int addStruct(Struct struct, int length) throws MPIException {
        return add(struct.getType(), struct.getExtent(), length);
    }

    /** Adds an item of any datatype, and returns its offset. */
    public final int addData(Datatype type) throws MPIException {
        return addData(type, 1);
    }

    /** Adds an array of items of any datatype, and returns its offset. */
    public final int addData(Datatype type, int length) throws MPIException {
        return add(type, Math.toIntExact(type.byteExtent()), length);
    }

    private int add(Datatype member, int size, int length) {
        checkOpen();
        int offset = end;
        end = Math.addExact(end, Math.multiplyExact(size, length));
        fields.add(new Field(offset, length, member));
        return offset;
    }

    private void checkOpen() {
        if (type != null) {
            throw new IllegalStateException("A struct cannot change once it has been used");
        }
    }

    private boolean has(int offset, int index, @Nullable Datatype member) {
        return fields.stream()
                .anyMatch(field ->
                        field.offset == offset && field.type.equals(member) && index >= 0 && index < field.length);
    }

    /** One struct in a buffer. A field is named by its offset; with assertions on, its type and length are checked. */
    public abstract class Data {
        private @Nullable ByteBuffer buffer;
        private int start;

        /** For subclasses. */
        public Data() {}

        /** Returns the buffer from this struct on. */
        public final ByteBuffer getBuffer() {
            return MPI.slice(bytes(), start);
        }

        /** Reads a byte. */
        protected final byte getByte(int field) {
            return getByte(field, 0);
        }

        /** Reads one of an array of bytes. */
        protected final byte getByte(int field, int index) {
            return bytes().get(at(field, index, MPI.BYTE, Byte.BYTES));
        }

        /** Writes a byte. */
        protected final void putByte(int field, byte v) {
            putByte(field, 0, v);
        }

        /** Writes one of an array of bytes. */
        protected final void putByte(int field, int index, byte v) {
            bytes().put(at(field, index, MPI.BYTE, Byte.BYTES), v);
        }

        /** Reads a char. */
        protected final char getChar(int field) {
            return getChar(field, 0);
        }

        /** Reads one of an array of chars. */
        protected final char getChar(int field, int index) {
            return bytes().getChar(at(field, index, MPI.CHAR, Character.BYTES));
        }

        /** Writes a char. */
        protected final void putChar(int field, char v) {
            putChar(field, 0, v);
        }

        /** Writes one of an array of chars. */
        protected final void putChar(int field, int index, char v) {
            bytes().putChar(at(field, index, MPI.CHAR, Character.BYTES), v);
        }

        /** Reads a short. */
        protected final short getShort(int field) {
            return getShort(field, 0);
        }

        /** Reads one of an array of shorts. */
        protected final short getShort(int field, int index) {
            return bytes().getShort(at(field, index, MPI.SHORT, Short.BYTES));
        }

        /** Writes a short. */
        protected final void putShort(int field, short v) {
            putShort(field, 0, v);
        }

        /** Writes one of an array of shorts. */
        protected final void putShort(int field, int index, short v) {
            bytes().putShort(at(field, index, MPI.SHORT, Short.BYTES), v);
        }

        /** Reads an int. */
        protected final int getInt(int field) {
            return getInt(field, 0);
        }

        /** Reads one of an array of ints. */
        protected final int getInt(int field, int index) {
            return bytes().getInt(at(field, index, MPI.INT, Integer.BYTES));
        }

        /** Writes an int. */
        protected final void putInt(int field, int v) {
            putInt(field, 0, v);
        }

        /** Writes one of an array of ints. */
        protected final void putInt(int field, int index, int v) {
            bytes().putInt(at(field, index, MPI.INT, Integer.BYTES), v);
        }

        /** Reads a long. */
        protected final long getLong(int field) {
            return getLong(field, 0);
        }

        /** Reads one of an array of longs. */
        protected final long getLong(int field, int index) {
            return bytes().getLong(at(field, index, MPI.LONG, Long.BYTES));
        }

        /** Writes a long. */
        protected final void putLong(int field, long v) {
            putLong(field, 0, v);
        }

        /** Writes one of an array of longs. */
        protected final void putLong(int field, int index, long v) {
            bytes().putLong(at(field, index, MPI.LONG, Long.BYTES), v);
        }

        /** Reads a float. */
        protected final float getFloat(int field) {
            return getFloat(field, 0);
        }

        /** Reads one of an array of floats. */
        protected final float getFloat(int field, int index) {
            return bytes().getFloat(at(field, index, MPI.FLOAT, Float.BYTES));
        }

        /** Writes a float. */
        protected final void putFloat(int field, float v) {
            putFloat(field, 0, v);
        }

        /** Writes one of an array of floats. */
        protected final void putFloat(int field, int index, float v) {
            bytes().putFloat(at(field, index, MPI.FLOAT, Float.BYTES), v);
        }

        /** Reads a double. */
        protected final double getDouble(int field) {
            return getDouble(field, 0);
        }

        /** Reads one of an array of doubles. */
        protected final double getDouble(int field, int index) {
            return bytes().getDouble(at(field, index, MPI.DOUBLE, Double.BYTES));
        }

        /** Writes a double. */
        protected final void putDouble(int field, double v) {
            putDouble(field, 0, v);
        }

        /** Writes one of an array of doubles. */
        protected final void putDouble(int field, int index, double v) {
            bytes().putDouble(at(field, index, MPI.DOUBLE, Double.BYTES), v);
        }

        /** Returns a struct within this one. */
        @SuppressWarnings("TypeParameterUnusedInFormals")
        protected final <S extends Struct, D extends Data> D getData(S struct, int field) {
            return getData(struct, field, 0);
        }

        /** Returns one of an array of structs within this one. */
        @SuppressWarnings("TypeParameterUnusedInFormals")
        protected final <S extends Struct, D extends Data> D getData(S struct, int field, int index) {
            Struct inner = struct;
            return inner.dataAt(bytes(), at(field, index, inner.type, inner.extent));
        }

        /** Returns the buffer from a field on. */
        protected final ByteBuffer getBuffer(Datatype type, int field) {
            return MPI.slice(bytes(), at(field, 0, type, 0));
        }

        /** Returns the buffer from one of a field's items on. */
        protected final ByteBuffer getBuffer(Datatype type, int field, int index) throws MPIException {
            return MPI.slice(bytes(), at(field, index, type, Math.toIntExact(type.byteExtent())));
        }

        private int at(int field, int index, @Nullable Datatype member, int size) {
            assert has(field, index, member) : "No field of that type at offset " + field + " has an index " + index;
            return start + field + index * size;
        }

        private ByteBuffer bytes() {
            return Objects.requireNonNull(buffer, "This struct is in no buffer: get one from Struct.getData");
        }
    }
}
