package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.raw.neutral.Constants.MPI_IN_PLACE;

import io.github.panampi.lifecycle.tools.DecodedCall;
import io.github.panampi.lifecycle.tools.Identities;
import io.github.panampi.lifecycle.tools.Notes;
import io.github.panampi.lifecycle.tools.Prototype;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Sums up all from which {@link Moving} describes a call of one function on a communicator. */
final class Digest {
    private static final long ODD = 0x9E3779B97F4A7C15L;
    private static final AtomicInteger FUNCTIONS = new AtomicInteger();

    /** The positions of the arguments that are passed by value. */
    private final int[] values;

    /** A multiple of 4 that no other function has. */
    private final long name = 4L * FUNCTIONS.getAndIncrement();

    private final int sendBuffer;
    private final int receiveBuffer;
    private final int status;

    private Digest(Prototype function, int[] values) {
        this.values = values;
        sendBuffer = function.named("sendbuf");
        receiveBuffer = function.named("recvbuf");
        status = function.typed("MPI_Status*");
    }

    /** Returns null if the function points to more than its buffers and its status: to counts, say, or to a request. */
    static @Nullable Digest of(Prototype function) {
        int[] values = new int[function.types().size()];
        int count = 0;
        for (int i = 0; i < values.length; i++) {
            String type = function.types().get(i);
            if (!type.endsWith("*")) {
                values[count++] = i;
            } else if (!type.equals("void*") && !type.equals("MPI_Status*")) {
                return null;
            }
        }
        return new Digest(function, Arrays.copyOf(values, count));
    }

    long before(DecodedCall call) {
        long[] arguments = call.values;
        Notes notes = call.notes();
        long sum = (long) Peers.COMMUNICATORS.version() << Integer.SIZE ^ TypeSizes.version();
        for (int position : values) {
            sum = (sum ^ sum >>> Integer.SIZE) * ODD + arguments[position];
        }
        int inPlace = (sendBuffer >= 0 && arguments[sendBuffer] == MPI_IN_PLACE ? 1 : 0)
                + (receiveBuffer >= 0 && arguments[receiveBuffer] == MPI_IN_PLACE ? 2 : 0);
        sum = (sum ^ sum >>> Integer.SIZE) * ODD + name + inPlace;
        return Identities.mix(sum, notes == null ? 0 : notes.digest());
    }

    long after(DecodedCall call) {
        long sum = call.result();
        if (sum == 0 && status >= 0) {
            for (int word : Workspace.of(call).wordsOf(call.values[status])) {
                sum = (sum ^ sum >>> Integer.SIZE) * ODD + word + 1;
            }
        }
        return sum | Long.MIN_VALUE;
    }
}
