package io.github.panampi.mpi.internal.request;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.raw.neutral.Constants.MPI_ANY_SOURCE;
import static io.github.panampi.raw.neutral.Constants.MPI_ANY_TAG;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.mpi.internal.datatype.OverlaidTypes;
import io.github.panampi.mpi.internal.vendor.TruncationOverrun;
import io.github.panampi.raw.neutral.Calls.PMPI_Irecv;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.MemorySegment;

/**
 * The arguments of a long receive on Open MPI that starts before the length of its message is known. {@link LateProbes} can start it
 * again. The source and the tag are as the library spells them.
 *
 * @param room the bytes of the buffer
 */
public record UnsizedReceive(
        Resource comm, long context, long address, int count, long datatype, long room, int peer, int label) {

    /** Tells whether one message could match both this receive and another. */
    boolean overlaps(long otherContext, int otherPeer, int otherLabel) {
        return context == otherContext
                && (peer == otherPeer || peer == MPI_ANY_SOURCE || otherPeer == MPI_ANY_SOURCE)
                && (label == otherLabel || label == MPI_ANY_TAG || otherLabel == MPI_ANY_TAG);
    }

    /** Starts the receive so that nothing is fetched into it, and returns the request. */
    long startBounded() {
        return start(peer, label, false);
    }

    /** Starts the receive for a message that has arrived, and returns the request. */
    long startFor(int source, int tag, long bytes) {
        return start(source, tag, bytes <= room);
    }

    private long start(int source, int tag, boolean fits) {
        // A call of its own can free the datatype.
        try (Call call = enter()) {
            MemorySegment memory = MemorySegment.ofAddress(address);
            long type = fits ? datatype : OverlaidTypes.of(call, room);
            try (var _ = TruncationOverrun.permit(fits ? room : 0)) {
                check(PMPI_Irecv.call(
                        memory, fits ? count : OverlaidTypes.COUNT, type, source, tag, context, call.word()));
            }
            return Handles.read(call.word());
        }
    }
}
