package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.raw.neutral.Constants.MPI_ANY_SOURCE;
import static io.github.panampi.raw.neutral.Constants.MPI_ANY_TAG;
import static io.github.panampi.raw.neutral.Constants.MPI_IN_PLACE;
import static io.github.panampi.raw.neutral.Constants.MPI_PROC_NULL;

import io.github.panampi.lifecycle.tools.DecodedCall;
import io.github.panampi.lifecycle.tools.Identities;
import io.github.panampi.lifecycle.tools.LibraryFamily.Likeness;
import io.github.panampi.lifecycle.tools.Prototype;
import io.github.panampi.raw.neutral.Statuses;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Tells which calls of one function on a communicator {@link Moving} would describe alike. */
final class CallLikeness implements Likeness {
    /**
     * Reads what a receive has got.
     *
     * @param status its address, or 0 if the call receives nothing
     * @param wildcard whether the arguments leave the source or the tag open
     */
    private record Received(long status, boolean wildcard) implements LongSupplier {
        @Override
        public long getAsLong() {
            long size = status == 0 ? 0 : Statuses.sizeDigest(status);
            return wildcard
                    ? Identities.mix(Identities.mix(Statuses.source(status), Statuses.tag(status)), size)
                    : size;
        }
    }

    private final Prototype function;
    private final int status;
    private final int source;
    private final int tag;

    private CallLikeness(Prototype function) {
        this.function = function;
        status = function.typed("MPI_Status*");
        source = function.named("source");
        tag = function.named("recvtag", "tag");
    }

    /** Returns null if the function points to more than its buffers and its status: to counts, say, or to a request. */
    static @Nullable CallLikeness of(Prototype function) {
        for (String type : function.types()) {
            if (type.endsWith("*") && !type.equals("void*") && !type.equals("MPI_Status*")) {
                return null;
            }
        }
        return new CallLikeness(function);
    }

    @Override
    public boolean isBuffer(int position) {
        return function.types().get(position).equals("void*");
    }

    @Override
    public long inPlace() {
        return MPI_IN_PLACE;
    }

    @Override
    public long version() {
        return (long) Peers.COMMUNICATORS.version() << Integer.SIZE ^ TypeSizes.version();
    }

    @Override
    public LongSupplier outcome(DecodedCall call) {
        return status < 0 || (int) call.get(source) == MPI_PROC_NULL
                ? new Received(0, false)
                : new Received(
                        call.get(status),
                        (int) call.get(source) == MPI_ANY_SOURCE || (int) call.get(tag) == MPI_ANY_TAG);
    }
}
