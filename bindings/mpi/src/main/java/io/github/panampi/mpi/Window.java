package io.github.panampi.mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.rma.MemoryWindow;
import io.github.panampi.mpi.internal.rma.WindowCreation;
import java.util.Map;
import java.util.Optional;

/**
 * Memory that the ranks of a communicator read and write without its owner taking part ({@code MPI_Win}).
 *
 * {@snippet :
 * try (Window<long[]> counter = Window.allocate(world, Type.LONG, 1);
 *         Epoch epoch = counter.lockAll()) {
 *     long ticket = counter.fetchAndOp(1, 0, 0, Op.SUM);   // value, rank, index
 * }
 * }
 *
 * <p>All ranks make and close a window together, with the same element type and each with a count of its own. {@link
 * RemoteAccess} has the operations, and {@link Synchronization} the epochs in which they are allowed.
 *
 * @param <A> the Java array that holds the window's elements
 */
public sealed interface Window<A> extends RemoteAccess, Synchronization, AutoCloseable permits MemoryWindow {
    /** Where a window's memory comes from ({@code MPI_WIN_CREATE_FLAVOR}). */
    enum Flavor {
        /** {@link #create}. */
        CREATED,
        /** {@link #allocate}. */
        ALLOCATED,
        /** {@link #allocateShared}. */
        SHARED,
        /** {@link #dynamic}. */
        DYNAMIC
    }

    /**
     * Makes a window of new, zeroed memory, which is often the fastest kind ({@code MPI_Win_allocate}).
     *
     * @throws MpiException on every rank, if the parts of the ranks of one host do not fit in its {@code /dev/shm}
     */
    static <A> Window<A> allocate(Comm comm, Type<A> type, long count) {
        return allocate(comm, type, count, Map.of());
    }

    /** Does what {@link #allocate(Comm, Type, long)} does, with hints. */
    static <A> Window<A> allocate(Comm comm, Type<A> type, long count, Map<String, String> hints) {
        return WindowCreation.allocate(comm, Flavor.ALLOCATED, type, count, hints);
    }

    /**
     * Makes a window of new, zeroed memory that its ranks can also reach directly, through {@link #shared}. They must be
     * on one host ({@code MPI_Win_allocate_shared}).
     *
     * @throws MpiException on every rank, if the window does not fit in {@code /dev/shm}
     */
    static <A> Window<A> allocateShared(Comm comm, Type<A> type, long count) {
        return allocateShared(comm, type, count, Map.of());
    }

    /** Does what {@link #allocateShared(Comm, Type, long)} does, with hints. */
    static <A> Window<A> allocateShared(Comm comm, Type<A> type, long count, Map<String, String> hints) {
        return WindowCreation.allocate(comm, Flavor.SHARED, type, count, hints);
    }

    /**
     * Makes a window of the program's own memory ({@code MPI_Win_create}). If its scope closes first, the memory is kept
     * until the window closes.
     *
     * @throws IllegalArgumentException unless the memory is a scope's, the global arena's or a GPU's
     */
    static <A> Window<A> create(Comm comm, Buf<A> memory) {
        return create(comm, memory, Map.of());
    }

    /** Does what {@link #create(Comm, Buf)} does, with hints. */
    static <A> Window<A> create(Comm comm, Buf<A> memory, Map<String, String> hints) {
        return WindowCreation.create(comm, memory, hints);
    }

    /**
     * Makes a window to which each rank can {@link #attach} memory on its own. An index in it is an address ({@code
     * MPI_Win_create_dynamic}).
     */
    static Window<byte[]> dynamic(Comm comm) {
        return dynamic(comm, Map.of());
    }

    /** Does what {@link #dynamic(Comm)} does, with hints. */
    static Window<byte[]> dynamic(Comm comm, Map<String, String> hints) {
        return WindowCreation.dynamic(comm, hints);
    }

    /**
     * Returns this rank's memory ({@code MPI_Win_get_attr}). If the window allocated it, it dies when the window closes.
     * In a dynamic window it is empty.
     */
    Buf<A> local();

    /**
     * Returns a rank's memory in a shared window, which dies when the window closes ({@code MPI_Win_shared_query}).
     *
     * @throws IllegalStateException if the window was not made by {@link #allocateShared}
     */
    Buf<A> shared(int rank);

    /** Returns how many elements a rank has in the window. */
    long count(int rank);

    /**
     * Returns the same operations for elements that lie at the target as a datatype says, with its origin at the index
     * that an operation names. The number of items follows from the size of the operation's buffer.
     */
    RemoteAccess as(Datatype target);

    /**
     * Adds a scope's or the global arena's memory to a dynamic window ({@code MPI_Win_attach}).
     *
     * @return the index by which all ranks reach its first byte ({@code MPI_Get_address})
     */
    long attach(Buf<?> memory);

    /** Takes memory out of a dynamic window, once no rank works on it ({@code MPI_Win_detach}). */
    void detach(Buf<?> memory);

    /** Returns how the window was made. */
    Flavor flavor();

    /** Tells whether this rank's loads and stores meet the same copy as remote operations ({@code MPI_WIN_UNIFIED}). */
    boolean isUnified();

    /** Returns the window's ranks ({@code MPI_Win_get_group}). */
    Group group();

    /** Returns the hints in use ({@code MPI_Win_get_info}). */
    Map<String, String> hints();

    /** Changes hints, on all ranks together ({@code MPI_Win_set_info}). */
    void setHints(Map<String, String> hints);

    /** Returns the object that this rank keeps here under a key, as {@code MPI_Win_get_attr} does. */
    <T> Optional<T> attribute(AttributeKey<T> key);

    /** Keeps an object under a key and deletes the one before, as {@code MPI_Win_set_attr} does. */
    <T> void setAttribute(AttributeKey<T> key, T value);

    /** Deletes the object under a key, if there is one, as {@code MPI_Win_delete_attr} does. */
    void deleteAttribute(AttributeKey<?> key);

    /** Returns the name that tools show ({@code MPI_Win_get_name}). */
    String name();

    /** Sets the name that tools show ({@code MPI_Win_set_name}). */
    void setName(String name);

    /**
     * Ends this rank's epochs and requests, and frees the window on all ranks together ({@code MPI_Win_free}). While an
     * exception is passing, that is put off until this rank's next call.
     *
     * @throws IllegalStateException if another thread is inside a call on the window or its memory
     */
    @Override
    void close();
}
