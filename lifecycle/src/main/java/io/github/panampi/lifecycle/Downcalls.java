package io.github.panampi.lifecycle;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Makes the handles of one runtime's functions, with all that stands between the caller and the library. */
final class Downcalls {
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
        return interposer == null
                ? MethodHandles.explicitCastArguments(downcall(function, descriptor, options), type)
                : interposer.link(function, type, name -> downcall(name, descriptor, options));
    }

    MethodHandle substitute(String function, MethodHandle substitute) {
        return interposer == null ? substitute : interposer.link(function, substitute.type(), _ -> substitute);
    }

    private MethodHandle downcall(String function, FunctionDescriptor descriptor, Linker.Option... options) {
        MethodHandle handle = Linker.nativeLinker().downcallHandle(runtime.function(function), descriptor, options);
        VirtualCallers virtual = runtime.gate.virtual;
        return virtual == null ? handle : virtual.link(function, handle);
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
