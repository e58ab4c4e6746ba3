package mpjbuf;

/** MPJ Express's exception for a read of the wrong type. Only programs throw it here. */
public class TypeMismatchException extends BufferException {
    private static final long serialVersionUID = 1;

    /** Makes one that says nothing. */
    public TypeMismatchException() {}

    /** Makes one with a message. */
    public TypeMismatchException(String message) {
        super(message);
    }
}
