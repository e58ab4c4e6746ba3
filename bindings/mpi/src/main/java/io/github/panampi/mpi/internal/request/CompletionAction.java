package io.github.panampi.mpi.internal.request;

import io.github.panampi.lifecycle.Call;

/** What an operation does in Java when the library is done with it, whichever wait or test finds that out. */
@FunctionalInterface
public interface CompletionAction {
    /**
     * Runs after each success, even if the program has given the operation up. The frame is still there, and nothing is
     * copied back yet. What this throws becomes the request's failure.
     */
    void completed(Call call);

    /** Runs once, when the library will never again work on the operation, whether or not it succeeded. */
    default void released(Call call) {}
}
