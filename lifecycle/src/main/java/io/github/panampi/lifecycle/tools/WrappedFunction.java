package io.github.panampi.lifecycle.tools;

import io.github.panampi.tool.CallObserver;
import io.github.panampi.tool.Interceptor;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Tool;
import org.jspecify.annotations.Nullable;

/** One function, with the tools that wrap it, outermost first. */
final class WrappedFunction {
    final NativeFunction function;
    /** Whether it is not a profiling entry point, which only panampi and the tools call. */
    final boolean ofProgram;

    final LibraryFamily.Decoder decoder;
    final boolean followsHandles;
    final boolean decodesOnDemand;
    final Tool[] tools;
    final Interceptor[] interceptors;
    /** The only interceptor, if it need not see a call before the library does. */
    final @Nullable CallObserver observer;
    /** The calls that need not pass the only interceptor, if there can be such. */
    final @Nullable Repeats repeats;

    WrappedFunction(
            NativeFunction function,
            boolean ofProgram,
            LibraryFamily.Decoder decoder,
            Tool[] tools,
            Interceptor[] interceptors) {
        this.function = function;
        this.ofProgram = ofProgram;
        this.decoder = decoder;
        this.followsHandles = decoder.followsHandles();
        this.decodesOnDemand = decoder.canWait();
        this.tools = tools;
        this.interceptors = interceptors;
        this.observer = interceptors.length == 1 && interceptors[0] instanceof CallObserver o ? o : null;
        LibraryFamily.Likeness likeness = interceptors.length == 1 && observer == null ? decoder.likeness() : null;
        this.repeats = likeness == null ? null : new Repeats(tools[0], function.name(), likeness);
    }
}
