package io.github.panampi.shmem.raw.neutral;

import io.github.panampi.lifecycle.NativeRuntime;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.places.ShmemPlaces;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;

/** What the generated classes ask of the loaded OpenSHMEM library. */
final class Linkage {
    private static final NativeRuntime RUNTIME = NativeRuntime.of("OpenSHMEM");

    static final boolean SANDIA = RUNTIME.has(ShmemPlaces.MARK_OF_SANDIA);

    private Linkage() {}

    static MethodHandle link(String name, FunctionDescriptor descriptor, Linker.Option... options) {
        return RUNTIME.link(name, descriptor, options);
    }

    static boolean has(String symbol) {
        return RUNTIME.has(symbol);
    }

    /** The library fills in its contexts and teams during {@code shmem_init}; an older one has no teams. */
    static long valueOf(String variable) {
        long address = RUNTIME.addressOrZero(variable);
        return address == 0 ? Integer.MIN_VALUE : Mem.getLong(address);
    }

    /** {@code invokeExact} declares {@code Throwable}, but a downcall throws nothing checked. */
    static RuntimeException unchecked(Throwable thrown) {
        return switch (thrown) {
            case Error error -> throw error;
            case RuntimeException exception -> exception;
            default -> new IllegalStateException(thrown);
        };
    }
}
