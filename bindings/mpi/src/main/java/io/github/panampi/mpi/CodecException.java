package io.github.panampi.mpi;

import org.jspecify.annotations.Nullable;

/** A value that could not be encoded or decoded, or a collective call on objects that has failed on another rank. */
public final class CodecException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Makes one, with the codec's own exception if that was thrown in this process. */
    public CodecException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
