package io.github.panampi.lifecycle.tools;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns a function's handle inside out. The arguments go into the thread's {@link CallFrame}, which the tools pass
 * along, and come out of it again at the library. Nothing is boxed on the way. {@link SpliceClass} writes both ends.
 */
final class ToolSplice {
    private static final AtomicInteger MADE = new AtomicInteger();

    /** The end at the library. */
    interface Exit {
        /** Calls a function with a frame's arguments, and puts its result there. */
        void call(MethodHandle function, CallFrame frame) throws Throwable;
    }

    final int number = MADE.getAndIncrement();
    final WrappedFunction site;

    /** The number of arguments. The result takes the slot after them. */
    final int arity;

    final MethodHandle target;

    /** The written class sets this as it is initialized. */
    @Nullable
    Exit exit;

    private final Supplier<MethodHandle> linkTwin;
    private @Nullable MethodHandle twin;

    ToolSplice(WrappedFunction site, MethodHandle target, Supplier<MethodHandle> linkTwin) {
        this.site = site;
        this.arity = target.type().parameterCount();
        this.target = target;
        this.linkTwin = linkTwin;
    }

    /** Returns the end at the program, whose type may have a long where the function has an int. */
    MethodHandle handle(MethodType type) {
        return SpliceClass.define(this, type);
    }

    /** The thread that links a function is likely the only one to call it, so its frame is tried first. */
    CallFrame firstFrame() {
        return ToolThread.current().frameFor(this);
    }

    /** Calls the function with a frame's arguments; for a tool's own call, its profiling entry point. */
    void invoke(CallFrame frame, boolean own) throws Throwable {
        Objects.requireNonNull(exit).call(own ? twin() : target, frame);
    }

    private synchronized MethodHandle twin() {
        if (twin == null) {
            twin = linkTwin.get();
        }
        return twin;
    }
}
