package io.github.panampi.raw.neutral;

import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** A blocking send and receive that take a Java array in place. The JVM reaches no safepoint while one runs. */
public final class Pinned {
    private static final MethodHandle SEND = Linkage.link("MPI_Send", Calls.MPI_Send.D, Linker.Option.critical(true));
    private static final MethodHandle RECV = Linkage.link("MPI_Recv", Calls.MPI_Recv.D, Linker.Option.critical(true));

    private Pinned() {}

    /** Calls {@code MPI_Send}, and returns its error code. */
    public static int send(MemorySegment buf, int count, long datatype, int dest, int tag, long comm) {
        try {
            return (int) SEND.invokeExact(buf, count, datatype, dest, tag, comm);
        } catch (Throwable thrown) {
            throw Linkage.unchecked(thrown);
        }
    }

    /** Calls {@code MPI_Recv}, and returns its error code. */
    public static int recv(MemorySegment buf, int count, long datatype, int source, int tag, long comm, long status) {
        try {
            return (int) RECV.invokeExact(buf, count, datatype, source, tag, comm, status);
        } catch (Throwable thrown) {
            throw Linkage.unchecked(thrown);
        }
    }
}
