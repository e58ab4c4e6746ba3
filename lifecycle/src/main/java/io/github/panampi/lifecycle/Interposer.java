package io.github.panampi.lifecycle;

import java.lang.invoke.MethodHandle;

/** Stands between Java and a native library. Raw and typed calls alike are linked through it. */
public interface Interposer {
    /**
     * Returns the handle to call for a function, of the same type as {@code target}. Returning {@code target} leaves
     * nothing on that function's path.
     */
    MethodHandle link(String function, MethodHandle target);

    /** Runs once the library has started, before the program gets the runtime. */
    default void opened() {}

    /** Runs after the program's handles and memory are gone and before the native finalize. Calls still work. */
    default void closing() {}

    /** Runs in place of {@link #closing} on a rank that is failing, which must not communicate. */
    default void failing() {}
}
