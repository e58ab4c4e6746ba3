package io.github.panampi.mpi;

import io.github.panampi.mpi.internal.comm.NativeGroup;
import io.github.panampi.mpi.internal.rma.Epochs;
import io.github.panampi.mpi.internal.rma.MemoryWindow;
import io.github.panampi.mpi.internal.rma.WindowFastPath;
import io.github.panampi.mpi.internal.rma.WindowFlush;

/**
 * The epochs of a {@link Window}, and the flushes within them. A call that does not fit the epochs that are open throws
 * {@link IllegalStateException}.
 */
public sealed interface Synchronization permits Window {
    /** A promise that lets the library skip work. A false one gives wrong data. */
    enum Assertion {
        /** For locks: no other rank holds or wants a conflicting one. For a post and its starts: the post comes first. */
        NO_CHECK,
        /** For a fence or a post: this rank has not stored into its memory since the last synchronization. */
        NO_STORE,
        /** For a fence or a post: no rank will write this rank's memory in the epoch. */
        NO_PUT,
        /** For a fence, on all ranks or none: it completes no operation. */
        NO_PRECEDE,
        /** For a fence, on all ranks or none: no operation follows it. */
        NO_SUCCEED
    }

    /**
     * Completes the operations since the last fence and begins an epoch, on all ranks together ({@code MPI_Win_fence}).
     * Closing the epoch is one more fence. A loop may instead call this again and again, and ignore the result.
     */
    default Epoch fence(Assertion... assertions) {
        return epochs().fence(assertions);
    }

    /** Begins an epoch on one rank's memory that no other lock shares ({@code MPI_Win_lock}, {@code MPI_Win_unlock}). */
    default Epoch lock(int rank, Assertion... assertions) {
        return epochs().lock(rank, true, assertions);
    }

    /** Begins an epoch on one rank's memory that other shared locks may share ({@code MPI_Win_lock}). */
    default Epoch lockShared(int rank, Assertion... assertions) {
        return epochs().lock(rank, false, assertions);
    }

    /** Takes a shared lock on every rank, without their help ({@code MPI_Win_lock_all}, {@code MPI_Win_unlock_all}). */
    default Epoch lockAll(Assertion... assertions) {
        return epochs().lockAll(assertions);
    }

    /**
     * Lets some ranks work on this rank's memory. Closing the epoch waits until they have closed theirs ({@code
     * MPI_Win_post}, {@code MPI_Win_wait}).
     */
    default Epoch.Exposure post(Group origins, Assertion... assertions) {
        return epochs().post((NativeGroup) origins, assertions);
    }

    /** Begins an epoch on the memory of ranks that {@link #post} ({@code MPI_Win_start}, {@code MPI_Win_complete}). */
    default Epoch start(Group targets, Assertion... assertions) {
        return epochs().start((NativeGroup) targets, assertions);
    }

    /** Completes the operations on a locked rank, here and there ({@code MPI_Win_flush}). */
    default void flush(int rank) {
        WindowFastPath.flush(window(), rank);
    }

    /** Completes the operations on all locked ranks, here and there ({@code MPI_Win_flush_all}). */
    default void flushAll() {
        WindowFlush.flushAll(window(), false);
    }

    /** Completes the operations on a locked rank as far as this rank's buffers go ({@code MPI_Win_flush_local}). */
    default void flushLocal(int rank) {
        WindowFlush.flush(window(), rank, true);
    }

    /** Does what {@link #flushLocal} does for all locked ranks ({@code MPI_Win_flush_local_all}). */
    default void flushLocalAll() {
        WindowFlush.flushAll(window(), true);
    }

    /** Orders this rank's loads and stores with other ranks' access, inside a lock epoch ({@code MPI_Win_sync}). */
    default void sync() {
        WindowFlush.sync(window());
    }

    private Epochs epochs() {
        return window().epochs;
    }

    private MemoryWindow<?> window() {
        return (MemoryWindow<?>) this;
    }
}
