package io.github.panampi.mpi.internal.core;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_ANY_TAG;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;
import static io.github.panampi.raw.neutral.Constants.MPI_TAG_UB;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.Comm;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_get_attr;

/** Checks tags, and returns them as the library spells them. */
public final class Tags {
    /** Every library allows tags up to here, so most programs never need to ask for its own limit. */
    private static final int ALWAYS_VALID = 32767;

    private static int largest;

    private Tags() {}

    public static int toSend(int tag) {
        if (tag < 0 || (tag > ALWAYS_VALID && tag > largest())) {
            String given = tag == Comm.ANY_TAG ? "ANY_TAG" : Integer.toString(tag);
            throw refuse("The tag " + given + " is not between 0 and " + largest());
        }
        return tag;
    }

    public static int toReceive(int tag) {
        return tag == Comm.ANY_TAG ? MPI_ANY_TAG : toSend(tag);
    }

    /** Returns {@code MPI_TAG_UB}. */
    public static int largest() {
        if (largest == 0) {
            try (Call call = enter()) {
                long value = call.alloc(Long.BYTES);
                long found = call.alloc(Integer.BYTES);
                check(PMPI_Comm_get_attr.call(MPI_COMM_WORLD, MPI_TAG_UB, value, found));
                largest = Mem.getInt(found) == 0 ? ALWAYS_VALID : Mem.getInt(Mem.getLong(value));
            }
        }
        return largest;
    }
}
