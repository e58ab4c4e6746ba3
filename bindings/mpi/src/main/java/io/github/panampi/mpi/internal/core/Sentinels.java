package io.github.panampi.mpi.internal.core;

import static io.github.panampi.raw.neutral.Constants.MPI_IN_PLACE;

import java.lang.foreign.MemorySegment;

/** Addresses that stand for something other than memory. Touch this class only once the library is loaded. */
public final class Sentinels {
    public static final MemorySegment IN_PLACE = MemorySegment.ofAddress(MPI_IN_PLACE);

    private Sentinels() {}
}
