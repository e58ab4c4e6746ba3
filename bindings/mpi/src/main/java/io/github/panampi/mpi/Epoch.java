package io.github.panampi.mpi;

import io.github.panampi.mpi.internal.rma.Epochs;

/** A time in which operations on a {@link Window} are allowed. */
public sealed interface Epoch extends AutoCloseable permits Epoch.Exposure, Epochs.Open {
    /** The time in which other ranks work on this rank's memory, from {@link Synchronization#post} on. */
    sealed interface Exposure extends Epoch permits Epochs.Posted {
        /** Closes this epoch if that needs no waiting, and tells whether it is closed ({@code MPI_Win_test}). */
        boolean test();
    }

    /**
     * Ends the epoch and completes its operations. Closing again does nothing.
     *
     * <p>Any epoch but a lock's waits for other ranks. While an exception is passing, they may never come, so that is put
     * off until this rank's next call.
     */
    @Override
    void close();
}
