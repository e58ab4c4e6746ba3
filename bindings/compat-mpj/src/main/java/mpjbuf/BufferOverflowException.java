package mpjbuf;

/** MPJ Express's exception for a write past a buffer's end. Only programs throw it here. */
public class BufferOverflowException extends BufferException {
    private static final long serialVersionUID = 1;

    /** Makes one that says nothing. */
    public BufferOverflowException() {}

    /** Makes one with a message. */
    public BufferOverflowException(String message) {
        super(message);
    }
}
