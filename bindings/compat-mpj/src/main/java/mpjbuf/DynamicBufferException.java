package mpjbuf;

/** MPJ Express's exception for objects that cannot be packed. Only programs throw it here. */
public class DynamicBufferException extends BufferException {
    private static final long serialVersionUID = 1;

    /** Makes one with a message and a cause. */
    public DynamicBufferException(String message, Throwable cause) {
        super(message, cause);
    }
}
