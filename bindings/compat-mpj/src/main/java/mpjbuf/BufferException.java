package mpjbuf;

/** What {@link Buffer} declares. It is never thrown here, but programs catch it. */
public class BufferException extends Exception {
    private static final long serialVersionUID = 1;

    /** Makes one that says nothing. */
    public BufferException() {}

    /** Makes one with a message. */
    public BufferException(String message) {
        super(message);
    }

    /** Makes one with a message and a cause. */
    public BufferException(String message, Throwable cause) {
        super(message, cause);
    }
}
