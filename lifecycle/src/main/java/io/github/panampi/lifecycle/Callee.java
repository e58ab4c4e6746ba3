package io.github.panampi.lifecycle;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;

/** What lies behind the tools, for a function and for any other with the same signature. */
public interface Callee {
    /** Returns the type of the handles. */
    MethodType type();

    /** Returns the handle of a function. */
    MethodHandle link(String function);

    /** Tells whether a handle would only pass numbers and pointers to the function's address. */
    boolean isPlain();
}
