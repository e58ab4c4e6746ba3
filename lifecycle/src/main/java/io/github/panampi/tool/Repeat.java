package io.github.panampi.tool;

/**
 * What a tool does for a call that a loop repeats, in place of its interceptor. Such a call goes straight to the library and
 * is not decoded, which saves most of a tool's cost. See {@link Invocation#onRepeat}.
 *
 * <p>The methods run on the calling thread, and must not call the library. If {@link #begin} returns true, exactly one of the
 * others follows.
 */
public interface Repeat {
    /** Runs before the call. Returns false to have the interceptor take it after all. */
    boolean begin(Caller call);

    /** Runs after a call that has succeeded, and has moved just what the earlier one did. */
    void end();

    /** Runs after a call that has failed or received something else. The call is as it is after {@link Invocation#proceed}. */
    void endOtherwise(Invocation call);

    /** Runs if Java has refused the call with an exception, as it does for memory that was closed since {@link #begin}. */
    void refused();
}
