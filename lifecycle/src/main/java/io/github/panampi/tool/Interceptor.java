package io.github.panampi.tool;

/** What a {@link Tool} runs in place of a function. Several threads may be in it at once. */
@FunctionalInterface
public interface Interceptor {
    /** Handles one call, by {@link Invocation#proceed} or else by {@link Invocation#setResult}. */
    void intercept(Invocation call);
}
