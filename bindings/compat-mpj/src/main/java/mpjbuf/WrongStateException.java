package mpjbuf;

/** MPJ Express's exception for a read or a write at the wrong time. Only programs throw it here. */
public class WrongStateException extends BufferException {
    private static final long serialVersionUID = 1;

    /** Makes one that says nothing. */
    public WrongStateException() {}

    /** Makes one with a message. */
    public WrongStateException(String message) {
        super(message);
    }
}
