package io.github.panampi.memory;

import java.lang.foreign.Arena;

/**
 * An arena whose memory is safe in flight, and which also owns requests and handles.
 *
 * <p>Nonblocking operations use a scope's memory in place, with no copy. Any thread may read and write it. A scope that
 * is still open is closed with the runtime that made it.
 *
 * {@snippet :
 * try (Scope scope = mpi.scope()) {
 *     Buf<double[]> halo = scope.allocate(Type.DOUBLE, 1024);
 *     world.irecv(halo, neighbour, tag).await();
 * }
 * }
 */
public interface Scope extends Arena {
    /** Returns a zeroed buffer of native memory that lives until this scope closes. */
    default <A> Buf<A> allocate(Type<A> type, long count) {
        return Buf.of(allocate(type.layout(), count), type);
    }

    /**
     * Has a request, a handle or any other resource closed with this scope, newest first.
     *
     * @return the resource
     */
    <R extends AutoCloseable> R own(R resource);

    /**
     * Ends the operations pending on this scope's memory, closes what it owns, and frees the memory. Closing again does
     * nothing.
     *
     * <p>This never waits for a pending operation. Receives are cancelled. Any other operation goes on, and the memory
     * is given back only once the library is done with it; Java code loses access at once.
     *
     * @throws IllegalStateException if another thread is inside a blocking call on this scope's memory
     */
    @Override
    void close();
}
