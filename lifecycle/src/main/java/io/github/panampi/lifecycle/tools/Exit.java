package io.github.panampi.lifecycle.tools;

import io.github.panampi.lifecycle.Callee;
import io.github.panampi.lifecycle.os.SharedDowncall;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The end of a {@link ToolSplice} at the library. */
sealed interface Exit {
    /** Calls the function with a frame's arguments, and puts its result there. A tool's own call goes to the profiling entry point. */
    void call(CallFrame frame, boolean own) throws Throwable;

    /** Does without a handle of the function's own: what that would save on a call does not count beside a tool. */
    final class Shared implements Exit {
        final MemorySegment target;

        private final MemorySegment twin;
        private final int arity;
        private final boolean returnsInt;
        private final boolean returnsLong;
        private final int firstSegment;
        private final int lastSegment;

        Shared(MethodType type, MemorySegment target, MemorySegment twin) {
            this.target = target;
            this.twin = twin;
            arity = type.parameterCount();
            returnsInt = type.returnType() == int.class;
            returnsLong = type.returnType() == long.class;
            firstSegment = type.parameterList().indexOf(MemorySegment.class);
            lastSegment = type.parameterList().lastIndexOf(MemorySegment.class);
        }

        @Override
        public void call(CallFrame frame, boolean own) {
            long result = SharedDowncall.call(
                    own ? twin : target,
                    frame.values,
                    firstSegment < 0 ? MemorySegment.NULL : frame.getSegment(firstSegment),
                    lastSegment < 0 ? MemorySegment.NULL : frame.getSegment(lastSegment));
            frame.values[arity] = returnsInt ? (int) result : returnsLong ? result : 0;
        }
    }

    /** Calls through the function's own handle. */
    final class Linked implements Exit {
        /** Spreads a frame's arguments for a handle of one type. */
        interface Invoker {
            void call(MethodHandle function, CallFrame frame) throws Throwable;
        }

        final MethodHandle target;

        /** The class that {@link SpliceClass} writes sets this as it is initialized. */
        @Nullable
        Invoker invoker;

        private final Callee callee;
        private final String twinName;
        private @Nullable MethodHandle twin;

        Linked(Callee callee, String name, String twinName) {
            this.callee = callee;
            this.twinName = twinName;
            target = callee.link(name);
            twin = twinName.equals(name) ? target : null;
        }

        @Override
        public void call(CallFrame frame, boolean own) throws Throwable {
            Objects.requireNonNull(invoker).call(own ? twin() : target, frame);
        }

        private synchronized MethodHandle twin() {
            if (twin == null) {
                twin = callee.link(twinName);
            }
            return twin;
        }
    }
}
