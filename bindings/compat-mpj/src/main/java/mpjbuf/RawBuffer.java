package mpjbuf;

/** The room that a program reserves for a {@link Buffer}. */
public interface RawBuffer {
    /** Returns the bytes that were asked for. */
    int getCapacity();

    /** Does nothing: the memory is on the Java heap. */
    default void free() {}
}
