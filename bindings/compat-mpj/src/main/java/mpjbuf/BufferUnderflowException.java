package mpjbuf;

/** MPJ Express's exception for a read past a buffer's end. Only programs throw it here. */
public class BufferUnderflowException extends BufferException {
    private static final long serialVersionUID = 1;

    /** Makes one that says nothing. */
    public BufferUnderflowException() {}

    /** Makes one with a message. */
    public BufferUnderflowException(String message) {
        super(message);
    }
}
