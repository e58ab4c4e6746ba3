package io.github.panampi.lifecycle;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Makes the handles of one runtime's functions, with all that stands between the caller and the library. */
final class Downcalls {
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Native(NativeRuntime runtime, FunctionDescriptor descriptor, Linker.Option[] options)
            implements Callee {
        @Override
        public MethodType type() {
            return descriptor.toMethodType();
        }

        @Override
        public MethodHandle link(String function) {
            MethodHandle handle = Linker.nativeLinker().downcallHandle(runtime.function(function), descriptor, options);
            VirtualCallers virtual = runtime.gate.virtual;
            return virtual == null ? handle : virtual.link(function, handle);
        }

        @Override
        public boolean isPlain() {
            for (MemoryLayout argument : descriptor.argumentLayouts()) {
                if (!(argument instanceof ValueLayout)) {
                    return false;
                }
            }
            return options.length == 0 && runtime.gate.virtual == null;
        }
    }

    private record Substitute(MethodHandle handle) implements Callee {
        @Override
        public MethodType type() {
            return handle.type();
        }

        @Override
        public MethodHandle link(String function) {
            return handle;
        }

        @Override
        public boolean isPlain() {
            return false;
        }
    }

    private final NativeRuntime runtime;
    private final @Nullable Interposer interposer;

    Downcalls(NativeRuntime runtime, @Nullable Interposer interposer) {
        this.runtime = runtime;
        this.interposer = interposer;
    }

    MethodHandle link(String function, FunctionDescriptor descriptor, MethodType type, Linker.Option... options) {
        if (!runtime.has(function)) {
            return throwing(function, type);
        }
        Callee callee = new Native(runtime, descriptor, options);
        return interposer == null
                ? MethodHandles.explicitCastArguments(callee.link(function), type)
                : interposer.link(function, type, callee);
    }

    MethodHandle substitute(String function, MethodHandle substitute) {
        return interposer == null
                ? substitute
                : interposer.link(function, substitute.type(), new Substitute(substitute));
    }

    private MethodHandle throwing(String function, MethodType type) {
        Class<UnsupportedOperationException> thrown = UnsupportedOperationException.class;
        MethodHandle make = OwnMethods.method(NativeRuntime.class, "lacking", thrown, String.class);
        MethodHandle fail = MethodHandles.collectArguments(
                MethodHandles.throwException(type.returnType(), thrown),
                0,
                MethodHandles.insertArguments(make, 0, runtime, function));
        return MethodHandles.dropArguments(fail, 0, type.parameterList());
    }
}
