package io.github.panampi.tool;

/**
 * An interceptor that only looks at a call once it has returned. Where it is the only one, a send or a collective reaches
 * the library with nothing but a reading of the clock in its way.
 */
@FunctionalInterface
public interface CallObserver extends Interceptor {
    /** Takes note of a call that has returned, with the {@link System#nanoTime} before and after it. */
    void observe(Invocation call, long start, long end);

    /**
     * Learns that a call is beginning, with the time that {@link #observe} will get. That lets a tool tell which call never
     * returned. It delays the call, and must neither call the library nor throw.
     */
    default void entering(NativeFunction function, long start) {}

    @Override
    @SuppressWarnings("FunctionalInterfaceMethodChanged") // Seen as an interceptor, it must pass the call on.
    default void intercept(Invocation call) {
        long start = System.nanoTime();
        entering(call.function(), start);
        call.proceed();
        observe(call, start, System.nanoTime());
    }
}
