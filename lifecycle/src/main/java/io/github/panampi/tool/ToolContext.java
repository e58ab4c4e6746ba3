package io.github.panampi.tool;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A tool's own place in one runtime. Its traffic never mixes with the program's or with another tool's.
 *
 * <p>The collective methods work alike on MPI and OpenSHMEM. Call them on every rank, from {@link Tool#opened} or
 * {@link Tool#closing}.
 */
public interface ToolContext {
    /** Returns the library's name, version and file. */
    String library();

    /** Returns this process's world rank or PE. */
    int rank();

    /** Returns the number of ranks. */
    int size();

    /**
     * Returns a part of the typed API, if this runtime has it: {@code Comm.class} for the tool's private copy of the
     * world communicator, {@code Mpi.class} or {@code Shmem.class} for the runtime.
     */
    <T> Optional<T> find(Class<T> type);

    /** Tells whether several threads may be in this runtime's calls at once. */
    boolean concurrent();

    /**
     * Ends the job with status 1, from any thread, and never returns. The message follows {@code panampi: } on the
     * standard error, in place of any other that this rank would print about its end.
     */
    void abort(String message);

    /** Returns the line of the program at which a thread is, outside the JDK and panampi. Any thread may ask. */
    Optional<StackTraceElement> caller(Thread thread);

    /**
     * Returns the files of the native libraries now in this process that call MPI or OpenSHMEM themselves. No Java tool
     * sees those calls. Any thread may ask, and it takes about a millisecond.
     */
    List<Path> nativeCallers();

    /** Waits until every rank has called this. */
    void barrier();

    /** Returns rank 0's data on every rank. */
    byte[] broadcast(byte[] data);

    /** Gives each rank's data to the receiver on rank 0, in rank order and one at a time, so that it can be streamed. */
    void gather(byte[] data, Consumer<byte[]> receiver);

    /**
     * Connects every rank to rank 0 outside the library, so that a tool's threads can talk while the program runs or hangs.
     * Ranks on rank 0's host get pipes, and the others TCP.
     *
     * @param receiver on rank 0, gets the other end of each rank's link in rank order, beginning with its own
     * @return this rank's end
     * @throws IOException if this rank cannot reach rank 0
     */
    Link connect(Consumer<Link> receiver) throws IOException;
}
