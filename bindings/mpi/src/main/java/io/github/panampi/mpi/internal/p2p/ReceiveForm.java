package io.github.panampi.mpi.internal.p2p;

import static io.github.panampi.mpi.internal.vendor.TruncationOverrun.OB1;
import static io.github.panampi.mpi.internal.vendor.TruncationOverrun.PREVENTED;
import static io.github.panampi.mpi.internal.vendor.TruncationOverrun.SHORT;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.datatype.LargeCounts;
import io.github.panampi.mpi.internal.datatype.OverlaidTypes;
import io.github.panampi.mpi.internal.vendor.TruncationOverrun;
import java.lang.foreign.MemorySegment;

/** How a receive describes its buffer to the library. Whatever the form, its end is followed by {@link TruncationOverrun#checkLength}. */
public enum ReceiveForm {
    /** For a library that can be trusted with it, and for a message that is known to fit. */
    PLAIN,
    /**
     * Two items of an {@link OverlaidTypes overlaid type}. Open MPI's ob1 layer fetches nothing directly into that, so it
     * cannot {@linkplain TruncationOverrun overrun}. It also takes in more than the buffer holds, which shows up a short
     * message to the same rank that ob1 would cut to fit with no error.
     */
    BOUNDED;

    /** Returns the form for a message of unknown length. */
    static ReceiveForm of(Communicator comm, int source, Region<?> into) {
        return of(comm, source, into, false);
    }

    /** Does the same for memory that may be able to bear an overrun. */
    static ReceiveForm of(Communicator comm, int source, Region<?> into, boolean inZone) {
        boolean bounded = (PREVENTED && !inZone)
                || (OB1 && into.dataSize() <= SHORT && (source == Comm.ANY_SOURCE || source == comm.rank()));
        return bounded ? BOUNDED : PLAIN;
    }

    /** Returns the form for a message whose length is known. */
    static ReceiveForm of(long bytes, long room) {
        return OB1 && bytes > room ? BOUNDED : PLAIN;
    }

    MemorySegment memory(MemorySegment memory, Region<?> into) {
        return this == BOUNDED && into.dataSize() == 0 ? OverlaidTypes.SPARE_BYTE : memory;
    }

    long count(Region<?> into) {
        return this == BOUNDED ? OverlaidTypes.COUNT : LargeCounts.count(into);
    }

    /** Returns the datatype, valid for the length of the call. */
    long datatype(Call call, Region<?> into) {
        long own = LargeCounts.datatype(call, into, false); // This refuses a view of a closed datatype.
        return this == BOUNDED ? OverlaidTypes.of(call, into.dataSize()) : own;
    }
}
