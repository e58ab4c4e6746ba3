package io.github.panampi.raw.neutral;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/**
 * A nonblocking send, receive and test, linked as critical functions. An ordinary call ends in a fence, which makes a sender
 * wait for each store to its peer's memory, where C goes on to the next message.
 *
 * <p>The standard makes them local, so they do not wait. But the JVM cannot stop during one, so use them only for short
 * messages, and where nothing can call back. The caller keeps the memory alive.
 */
public final class Prompt {
    private static final MethodHandle ISEND = link("MPI_Isend", Calls.MPI_Isend.D);
    private static final MethodHandle IRECV = link("MPI_Irecv", Calls.MPI_Irecv.D);

    private static final MethodHandle TEST =
            Linkage.link("PMPI_Test", Calls.PMPI_Test.D, Linker.Option.critical(false));

    private Prompt() {}

    private static MethodHandle link(String name, FunctionDescriptor descriptor) {
        MemoryLayout[] arguments = descriptor.argumentLayouts().toArray(new MemoryLayout[0]);
        arguments[0] = ValueLayout.JAVA_LONG;
        return Linkage.link(
                name, FunctionDescriptor.of(ValueLayout.JAVA_INT, arguments), Linker.Option.critical(false));
    }

    /** Calls {@code MPI_Isend}, and returns its error code. */
    public static int isend(long buf, int count, long datatype, int dest, int tag, long comm, long request) {
        try {
            return (int) ISEND.invokeExact(buf, count, datatype, dest, tag, comm, request);
        } catch (Throwable thrown) {
            throw Linkage.unchecked(thrown);
        }
    }

    /** Calls {@code MPI_Irecv}, and returns its error code. */
    public static int irecv(long buf, int count, long datatype, int source, int tag, long comm, long request) {
        try {
            return (int) IRECV.invokeExact(buf, count, datatype, source, tag, comm, request);
        } catch (Throwable thrown) {
            throw Linkage.unchecked(thrown);
        }
    }

    /** Calls {@code PMPI_Test}, and returns its error code. */
    public static int test(long request, long flag, long status) {
        try {
            return (int) TEST.invokeExact(request, flag, status);
        } catch (Throwable thrown) {
            throw Linkage.unchecked(thrown);
        }
    }
}
