package io.github.panampi.mpi.internal.comm;

import static io.github.panampi.raw.neutral.Constants.MPI_ERR_TAG;

import io.github.panampi.mpi.internal.core.Tags;
import io.github.panampi.mpi.internal.vendor.NegativeTags;
import java.util.function.IntUnaryOperator;

/**
 * Keeps the program's receives from the messages with which Open MPI sets up a communicator. Where the constructor has a
 * tag, it sends them as ordinary messages with that tag. A receive for that tag, or for any, takes one, and the job hangs.
 *
 * <p>No receive of a program matches a negative tag, so the library is given one. A rank in another language would pass
 * the tag as it is, so this is done only among Java's.
 */
final class SetUpTags {
    /** Far from the tags of the library's own collectives, and negative even in the 24 bits that UCX keeps. */
    private static final int NEGATIVE = 0x8080_0000;

    private static final int KEPT_BITS = 0x3f7f_ffff;

    private SetUpTags() {}

    /** Checks a tag, and returns what to pass for it if the messages travel on a communicator. */
    static int on(Communicator comm, int tag) {
        int given = Tags.toSend(tag);
        return NegativeTags.possible() && comm.allJava() ? NEGATIVE | (given & KEPT_BITS) : given;
    }

    /** Passes such a tag to a constructor that refuses negative ones, and returns the constructor's code. */
    static int pastTheCheck(Communicator comm, int tag, IntUnaryOperator constructor) {
        int own = on(comm, tag);
        if (own == tag) {
            return constructor.applyAsInt(tag);
        }
        int code = NegativeTags.pass(() -> constructor.applyAsInt(own));
        // A library can be built to check always. It has then refused on every rank, before anything moved.
        return code == MPI_ERR_TAG ? constructor.applyAsInt(tag) : code;
    }
}
