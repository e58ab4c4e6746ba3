package io.github.panampi.bench.suite;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** A send and a receive by downcalls that check nothing, which is the least that a binding on this API can cost. */
final class Bare {
    private static final MemorySegment FACTS = facts();
    private static final FunctionDescriptor SIGNATURE =
            FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_INT, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_LONG);
    private static final MethodHandle SEND = link(0, SIGNATURE);
    private static final MethodHandle RECEIVE = link(1, SIGNATURE.appendArgumentLayouts(JAVA_LONG));
    private static final long BYTE = FACTS.getAtIndex(JAVA_LONG, 2);
    private static final long WORLD = FACTS.getAtIndex(JAVA_LONG, 3);
    private static final long STATUS = Arena.global().allocate(JAVA_LONG, 8).address();

    private Bare() {}

    private static MemorySegment facts() {
        MemorySegment facts = Arena.global().allocate(JAVA_LONG, 4);
        C.loop("facts", facts, facts, 0).accept(1);
        return facts;
    }

    private static MethodHandle link(int fact, FunctionDescriptor signature) {
        return Linker.nativeLinker()
                .downcallHandle(MemorySegment.ofAddress(FACTS.getAtIndex(JAVA_LONG, fact)), signature);
    }

    static void send(long address, int bytes, int peer) {
        try {
            int _ = (int) SEND.invokeExact(address, bytes, BYTE, peer, Suite.TAG, WORLD);
        } catch (Throwable e) {
            throw new IllegalStateException("Calling MPI_Send failed", e);
        }
    }

    static void receive(long address, int bytes, int peer) {
        try {
            int _ = (int) RECEIVE.invokeExact(address, bytes, BYTE, peer, Suite.TAG, WORLD, STATUS);
        } catch (Throwable e) {
            throw new IllegalStateException("Calling MPI_Recv failed", e);
        }
    }
}
