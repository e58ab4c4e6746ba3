package io.github.panampi.lifecycle;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;

/** How the raw bindings of one ABI reach their library: linked on first use, and guarded as typed calls are. */
public final class Symbols {
    private final NativeRuntime runtime;
    private final String abi;

    private Symbols(NativeRuntime runtime, String abi) {
        this.runtime = runtime;
        this.abi = abi;
    }

    /** Returns the symbols for bindings that were generated from one ABI's headers. */
    public static Symbols of(String family, String abi) {
        return new Symbols(NativeRuntime.of(family), abi);
    }

    /** Returns the address of a function or variable, as a segment that dies with the library. */
    public MemorySegment address(String name) {
        checkFits(name);
        long address = runtime.addressOrZero(name);
        if (address == 0) {
            throw runtime.lacking(name);
        }
        return runtime.library().scoped(address);
    }

    /**
     * Returns a function's handle. This cannot fail, so it is safe in a static initializer; what is wrong shows when
     * the handle is called.
     */
    public MethodHandle downcall(String name, FunctionDescriptor descriptor, Linker.Option... options) {
        return new Site(name, descriptor, options.clone()).unlinked();
    }

    private void checkFits(String name) {
        runtime.checkOpen();
        if (!abi.equals(runtime.abi())) {
            throw new IllegalStateException(name + " was taken from the bindings for the " + abi + " ABI, but "
                    + runtime.describe() + " has the " + runtime.abi() + " ABI");
        }
    }

    /** A function that links itself on its first call. The JIT then treats the linked handle as a constant. */
    final class Site {
        private final String name;
        private final FunctionDescriptor descriptor;
        private final Linker.Option[] options;
        private final MethodType type;
        private final MutableCallSite site;

        Site(String name, FunctionDescriptor descriptor, Linker.Option[] options) {
            this.name = name;
            this.descriptor = descriptor;
            this.options = options;
            this.type = descriptor.toMethodType();
            this.site = new MutableCallSite(type);
        }

        MethodHandle unlinked() {
            MethodHandle link = OwnMethods.method(Site.class, "link", MethodHandle.class);
            site.setTarget(MethodHandles.foldArguments(MethodHandles.exactInvoker(type), link.bindTo(this)));
            return site.dynamicInvoker();
        }

        MethodHandle link() {
            checkFits(name);
            if (runtime.protocol().initializers().contains(name)) {
                throw new IllegalStateException(name + " cannot be called: opening the runtime has done that");
            }
            runtime.criticalCalls().noteRawFunction(name);
            MethodHandle target = runtime.protocol().finalizers().contains(name)
                    ? closing()
                    : guarded(runtime.protocol().adaptRaw(name, runtime.link(name, descriptor, options)));
            site.setTarget(target);
            return target;
        }

        void close() {
            runtime.checkOpen();
            runtime.close();
        }

        /** Returns a handle that closes the runtime and answers zero, for success. */
        private MethodHandle closing() {
            MethodHandle close = OwnMethods.method(Site.class, "close", void.class);
            return MethodHandles.foldArguments(MethodHandles.empty(type), close.bindTo(this));
        }

        /** Returns {@code try (Call _ = runtime.enter()) { return target(arguments); }}. */
        private MethodHandle guarded(MethodHandle target) {
            Class<?> result = type.returnType();
            MethodHandle leave = OwnMethods.method(Call.class, "close", void.class);
            if (result != void.class) {
                MethodHandle keepResult = MethodHandles.dropArguments(MethodHandles.identity(result), 1, Call.class);
                leave = MethodHandles.foldArguments(keepResult, 1, leave);
            }
            MethodHandle body = MethodHandles.tryFinally(
                    MethodHandles.dropArguments(target, 0, Call.class),
                    MethodHandles.dropArguments(leave, 0, Throwable.class));
            MethodHandle enter = OwnMethods.method(CallGate.class, "enter", Call.class);
            return MethodHandles.foldArguments(body, enter.bindTo(runtime.gate));
        }
    }
}
