package mpjbuf;

/** MPJ Express's exception for a wrong argument. Editors import it in place of the JDK's. Only programs throw it here. */
@SuppressWarnings("AvoidCommonTypeNames") // The name is the original's.
public class IllegalArgumentException extends BufferException {
    private static final long serialVersionUID = 1;

    /** Makes one that says nothing. */
    public IllegalArgumentException() {}

    /** Makes one with a message. */
    public IllegalArgumentException(String message) {
        super(message);
    }
}
