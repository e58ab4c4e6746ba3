package io.github.panampi.lifecycle.tools;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Turns a function's handle inside out. The arguments go into the thread's {@link CallFrame}, which the tools pass
 * along, and come out of it again at the {@link Exit}. Nothing is boxed on the way. {@link SpliceClass} writes the code.
 */
final class ToolSplice {
    private static final AtomicInteger MADE = new AtomicInteger();

    final int number = MADE.getAndIncrement();
    final WrappedFunction site;

    /** The function's own type. */
    final MethodType type;

    /** The number of arguments. The result takes the slot after them. */
    final int arity;

    final Exit exit;

    ToolSplice(WrappedFunction site, MethodType type, Exit exit) {
        this.site = site;
        this.type = type;
        this.arity = type.parameterCount();
        this.exit = exit;
    }

    /** Returns the end at the program, whose type may have a long where the function has an int. */
    MethodHandle handle(MethodType entry) {
        return SpliceClass.define(this, entry);
    }

    /** The thread that links a function is likely the only one to call it, so its frame is tried first. */
    CallFrame firstFrame() {
        return ToolThread.current().frameFor(this);
    }
}
