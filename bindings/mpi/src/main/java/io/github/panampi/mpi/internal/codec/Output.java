package io.github.panampi.mpi.internal.codec;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A message that is being written. Small integers take few bytes, and fixed-size values are little-endian. */
final class Output {
    static final int LONGEST = Integer.MAX_VALUE - 8;
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final int LONGEST_NUMBER = 10;
    /** Lets the last components follow a long array with no further copy of it. */
    private static final int SLACK = 4096;

    private byte[] bytes = new byte[64];
    private int size;

    /** How many records enclose the one that is being written. */
    int depth;

    /** Returns the array, which the next write may replace. */
    byte[] bytes() {
        return bytes;
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    /** Adds bytes for the caller to fill in, and returns where they start. */
    int add(long count) throws IOException {
        makeRoom(count);
        int start = size;
        size += (int) count;
        return start;
    }

    private void makeRoom(long count) throws IOException {
        if (count > bytes.length - size) {
            if (size + count > LONGEST) {
                throw new IOException("The value takes more than 2 GiB");
            }
            long wanted = count > 2L * size + SLACK ? size + count + SLACK : 2L * (size + count);
            bytes = Arrays.copyOf(bytes, (int) Math.min(wanted, LONGEST));
        }
    }

    /** Writes seven bits to a byte, the lowest first. The eighth bit says that more follow. */
    void writeUnsigned(long value) throws IOException {
        makeRoom(LONGEST_NUMBER);
        byte[] into = bytes;
        int at = size;
        for (; (value & ~0x7FL) != 0; value >>>= 7) {
            into[at++] = (byte) (value | 0x80);
        }
        into[at] = (byte) value;
        size = at + 1;
    }

    void writeBoolean(boolean value) throws IOException {
        writeByte((byte) (value ? 1 : 0));
    }

    void writeByte(byte value) throws IOException {
        int at = add(1);
        bytes[at] = value;
    }

    void writeChar(char value) throws IOException {
        writeUnsigned(value);
    }

    void writeShort(short value) throws IOException {
        writeLong(value);
    }

    void writeInt(int value) throws IOException {
        writeLong(value);
    }

    /** Moves the sign to the lowest bit, so that a small negative number is short too. */
    void writeLong(long value) throws IOException {
        writeUnsigned((value << 1) ^ (value >> 63));
    }

    void writeFloat(float value) throws IOException {
        int at = add(Float.BYTES);
        INTS.set(bytes, at, Float.floatToRawIntBits(value));
    }

    void writeDouble(double value) throws IOException {
        int at = add(Double.BYTES);
        LONGS.set(bytes, at, Double.doubleToRawLongBits(value));
    }
}
