package io.github.panampi.mpi.internal.codec;

import java.io.IOException;

/** A message that is being read, as {@link Output} wrote it. Nothing in it is trusted. */
final class Input {
    final byte[] bytes;

    /** How many records enclose the one that is being read. */
    int depth;

    private final int start;
    private final int end;
    private int position;
    private long elementsLeft;

    Input(byte[] bytes, int start, int length) {
        this.bytes = bytes;
        this.start = start;
        end = start + length;
        position = start;
        elementsLeft = length;
    }

    boolean hasMore() {
        return position < end;
    }

    IOException damaged(String what) {
        return new IOException("The message is damaged at byte " + (position - start) + ": " + what);
    }

    /** Passes over bytes that the caller reads from the array, and returns where they start. */
    int take(long count) throws IOException {
        if (count > end - position) {
            throw damaged("it ends too soon");
        }
        int first = position;
        position += (int) count;
        return first;
    }

    /** Reads a number from 0 to {@code most}. */
    long readUpTo(long most) throws IOException {
        long value = readUnsigned();
        if (value < 0 || value > most) {
            throw damaged("a number is out of range");
        }
        return value;
    }

    /**
     * Reads the length of an array or a collection, or -1 for null. Each element takes a byte of its own, so all lengths
     * together cannot exceed the message's. That bounds what is allocated ahead of the elements, at any depth.
     */
    int readLength() throws IOException {
        int length = (int) (readUpTo(elementsLeft + 1) - 1);
        elementsLeft -= Math.max(0, length);
        return length;
    }

    private long readUnsigned() throws IOException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = readByte();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw damaged("a number has no end");
    }

    private static long signed(long value) {
        return (value >>> 1) ^ -(value & 1);
    }

    boolean readBoolean() throws IOException {
        return readUpTo(1) == 1;
    }

    byte readByte() throws IOException {
        return bytes[take(1)];
    }

    char readChar() throws IOException {
        return (char) readUpTo(0xFFFF);
    }

    short readShort() throws IOException {
        return (short) signed(readUpTo(0xFFFF));
    }

    int readInt() throws IOException {
        return (int) signed(readUpTo(0xFFFF_FFFFL));
    }

    long readLong() throws IOException {
        return signed(readUnsigned());
    }

    float readFloat() throws IOException {
        return Float.intBitsToFloat((int) Output.INTS.get(bytes, take(Float.BYTES)));
    }

    double readDouble() throws IOException {
        return Double.longBitsToDouble((long) Output.LONGS.get(bytes, take(Double.BYTES)));
    }
}
