package mpjbuf;

/** MPJ Express's exception for a read of too much or too little. Only programs throw it here. */
public class SectionSizeMismatchException extends BufferException {
    private static final long serialVersionUID = 1;

    /** Makes one that says nothing. */
    public SectionSizeMismatchException() {}

    /** Makes one with a message. */
    public SectionSizeMismatchException(String message) {
        super(message);
    }
}
