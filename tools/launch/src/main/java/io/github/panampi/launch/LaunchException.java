package io.github.panampi.launch;

/** A job cannot be started. The message is written for the user, and says what to do. */
public final class LaunchException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Creates the error. */
    public LaunchException(String message) {
        super(message);
    }
}
