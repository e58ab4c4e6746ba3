package io.github.panampi.raw.neutral;

import io.github.panampi.lifecycle.NativeRuntime;
import io.github.panampi.lifecycle.memory.Mem;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.List;

/** What the generated classes ask of the loaded library. It runs at start-up, so it has no lambdas or streams. */
final class Linkage {
    private static final NativeRuntime RUNTIME = NativeRuntime.of("MPI");

    static final int ABSENT = Abi.ABSENT;
    static final boolean OPEN_MPI = Abi.OPEN_MPI.label().equals(RUNTIME.abi());
    static final boolean MPICH = Abi.MPICH.label().equals(RUNTIME.abi());

    /** The name tells a handle from a plain int in a descriptor. */
    static final ValueLayout HANDLE = MPICH ? ValueLayout.JAVA_INT.withName("handle") : ValueLayout.JAVA_LONG;

    private Linkage() {}

    /** Links a function so that it takes and returns each handle as a long. */
    static MethodHandle link(String name, FunctionDescriptor descriptor, Linker.Option... options) {
        return RUNTIME.link(name, descriptor, MPICH ? withLongHandles(descriptor) : descriptor.toMethodType(), options);
    }

    private static MethodType withLongHandles(FunctionDescriptor descriptor) {
        MethodType type = descriptor.toMethodType();
        List<MemoryLayout> arguments = descriptor.argumentLayouts();
        for (int i = 0; i < arguments.size(); i++) {
            if (HANDLE.equals(arguments.get(i))) {
                type = type.changeParameterType(i, long.class);
            }
        }
        return HANDLE.equals(descriptor.returnLayout().orElse(null)) ? type.changeReturnType(long.class) : type;
    }

    static boolean has(String symbol) {
        return RUNTIME.has(symbol);
    }

    static long addressOf(String symbol) {
        long address = RUNTIME.addressOrZero(symbol);
        return address == 0 ? ABSENT : address;
    }

    static long valueOf(String variable) {
        return has(variable) ? Mem.getLong(addressOf(variable)) : ABSENT;
    }

    /** {@code invokeExact} declares {@code Throwable}, but a downcall throws nothing checked. */
    static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException exception ? exception : new IllegalStateException(thrown);
    }
}
