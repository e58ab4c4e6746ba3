package mpjbuf;

/** Reserves room for a {@link Buffer}. */
public final class BufferFactory {
    private BufferFactory() {}

    /** Returns room of so many bytes. */
    public static RawBuffer create(int size) {
        return () -> size;
    }

    /** Gives room back. */
    public static void destroy(RawBuffer buffer) {
        buffer.free();
    }
}
