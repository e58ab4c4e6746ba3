package mpjbuf;

import java.util.Arrays;

/**
 * Packed data. It grows as it is packed, since the size of objects is not known before. The capacity is what a receive
 * makes room for, unless its count is larger.
 */
public class Buffer {
    private final RawBuffer room;
    private final int offset;
    private final int capacity;
    private byte[] bytes = {};
    private int size;

    /** Makes an empty buffer. */
    public Buffer(int capacity) {
        this(BufferFactory.create(capacity), 0, capacity);
    }

    /** Makes an empty buffer whose capacity includes an offset, which MPJ Express kept for its own header. */
    public Buffer(RawBuffer room, int offset, int capacity) {
        if (offset < 0 || capacity < offset) {
            throw new java.lang.IllegalArgumentException(
                    "A buffer of " + capacity + " bytes cannot have the offset " + offset);
        }
        this.room = room;
        this.offset = offset;
        this.capacity = capacity;
    }

    /** Returns the room that it was made with. */
    public RawBuffer getStaticBuffer() {
        return room;
    }

    /** Returns the offset that it was made with. */
    public int offset() {
        return offset;
    }

    /** Returns the capacity that it was made with. */
    public int getCapacity() {
        return capacity;
    }

    /** Returns the number of bytes that were packed or received. */
    public int getSize() {
        return size;
    }

    /** Cuts the data off, or extends it. */
    public void setSize(int size) {
        if (size < 0) {
            throw new java.lang.IllegalArgumentException("A buffer cannot hold " + size + " bytes");
        }
        if (size > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size, bytes.length + bytes.length / 2));
        }
        this.size = size;
    }

    /** Returns the array whose first {@link #getSize} bytes are the data. */
    public byte[] getDynamicBuffer() {
        return bytes;
    }

    /** Makes an array the data. */
    public void setDynamicBuffer(byte[] data) {
        bytes = data;
        size = data.length;
    }

    /** Does nothing: what was packed can be read at once. */
    public void commit() throws BufferException {}

    /** Empties the buffer. */
    public void clear() throws BufferException {
        size = 0;
    }

    /** Empties the buffer, and lets its memory go. */
    public void free() {
        setDynamicBuffer(new byte[0]);
    }
}
