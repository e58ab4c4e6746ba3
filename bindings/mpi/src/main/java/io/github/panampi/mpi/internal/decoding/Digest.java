package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.raw.neutral.Constants.MPI_IN_PLACE;

import io.github.panampi.lifecycle.tools.CallFrame;
import io.github.panampi.lifecycle.tools.Identities;
import io.github.panampi.lifecycle.tools.Notes;
import io.github.panampi.lifecycle.tools.Prototype;
import io.github.panampi.raw.neutral.Statuses;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sums up all from which {@link Moving} describes a call of one function on a communicator. */
final class Digest {
    private static final long ODD = 0x9E3779B97F4A7C15L;

    /** The positions of the arguments that are passed by value. */
    private final int[] values;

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

    long before(CallFrame call) {
        long sum = (long) Peers.COMMUNICATORS.version() << Integer.SIZE ^ TypeSizes.version();
        for (int position : values) {
            sum = (sum ^ sum >>> Integer.SIZE) * ODD + call.get(position);
        }
        int inPlace = (sendBuffer >= 0 && call.get(sendBuffer) == MPI_IN_PLACE ? 1 : 0)
                + (receiveBuffer >= 0 && call.get(receiveBuffer) == MPI_IN_PLACE ? 2 : 0);
        Notes notes = call.notes();
        return Identities.mix(
                Identities.mix(sum, 4L * call.function().id() + inPlace), notes == null ? 0 : notes.digest());
    }

    long after(CallFrame call) {
        long result = call.result();
        if (result != 0 || status < 0) {
            return Identities.mix(0, result);
        }
        long at = call.get(status);
        return Identities.mix(
                Identities.mix(Statuses.source(at), Statuses.tag(at)),
                Statuses.bytes(at, Workspace.of(call).scratch()));
    }
}
