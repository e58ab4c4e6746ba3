package io.github.panampi.bench.suite;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.github.panampi.bench.harness.Rival;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.function.IntConsumer;

/** The baselines in C, which the command has compiled for the library under test. */
final class C {
    private static final SymbolLookup LIBRARY =
            SymbolLookup.libraryLookup(Path.of(System.getProperty(Suite.BASELINES)), Arena.global());
    private static final MethodHandle CALL =
            Linker.nativeLinker().downcallHandle(FunctionDescriptor.ofVoid(ADDRESS, ADDRESS, JAVA_INT, JAVA_INT));

    private static final MemorySegment SWAP_SETTINGS = LIBRARY.findOrThrow("swap_settings");

    private C() {}

    /** Returns the rival that runs a C loop on the same memory as the Java loop beside it. */
    static Rival rival(String function, Traffic traffic, int bytes) {
        return new Rival("C", loop(function, traffic.out.segment(), traffic.in.segment(), bytes), traffic);
    }

    static IntConsumer loop(String function, MemorySegment out, MemorySegment in, int size) {
        MemorySegment address = LIBRARY.findOrThrow(function);
        return repeats -> {
            try {
                CALL.invokeExact(SWAP_SETTINGS, out, in, 0, 0);
                CALL.invokeExact(address, out, in, size, repeats);
                CALL.invokeExact(SWAP_SETTINGS, out, in, 0, 0);
            } catch (Throwable e) {
                throw new IllegalStateException("Calling " + function + " failed", e);
            }
        };
    }
}
