package io.github.panampi.raw.neutral;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.tools.Identities;

/** Reads an {@code MPI_Status} in native memory. */
public final class Statuses {
    /** The bytes of one status, which is also the stride of an array of them. */
    public static final int SIZE = StatusLayout.SIZE;

    private Statuses() {}

    /**
     * {@return the field {@code MPI_SOURCE}}
     *
     * @param status the status's address
     */
    public static int source(long status) {
        return Mem.getInt(status + StatusLayout.SOURCE);
    }

    /**
     * {@return the field {@code MPI_TAG}}
     *
     * @param status the status's address
     */
    public static int tag(long status) {
        return Mem.getInt(status + StatusLayout.TAG);
    }

    /**
     * {@return the field {@code MPI_ERROR}}
     *
     * @param status the status's address
     */
    public static int error(long status) {
        return Mem.getInt(status + StatusLayout.ERROR);
    }

    /**
     * Sets the field {@code MPI_ERROR}, which a call on one request leaves as it was.
     *
     * @param status the status's address
     * @param code the request's error code
     */
    public static void setError(long status, int code) {
        Mem.putInt(status + StatusLayout.ERROR, code);
    }

    /**
     * {@return the size of the message in bytes} Open MPI's and MPICH's ABIs fix where it is kept, which saves a call
     * for each message. The standard ABI hides it, so there {@code PMPI_Get_count_c} is asked.
     *
     * @param status the status's address
     * @param scratch the address of 8 bytes that may be overwritten
     */
    public static long bytes(long status, long scratch) {
        if (Linkage.OPEN_MPI) {
            return Mem.getLong(status + StatusLayout.UCOUNT);
        }
        if (Linkage.MPICH) {
            // The lowest bit of the high word says whether the operation was cancelled.
            long high = Integer.toUnsignedLong(Mem.getInt(status + StatusLayout.COUNT_HI_AND_CANCELLED)) >>> 1;
            return (high << Integer.SIZE) | Integer.toUnsignedLong(Mem.getInt(status + StatusLayout.COUNT_LO));
        }
        int code = Calls.PMPI_Get_count_c.call(status, Constants.MPI_BYTE, scratch);
        if (code != Constants.MPI_SUCCESS) {
            throw new IllegalStateException("MPI_Get_count_c could not read a status: error code " + code);
        }
        return Mem.getLong(scratch);
    }

    /**
     * {@return a number that tells messages of different sizes apart, with no call of the library}
     *
     * @param status the status's address
     */
    public static long sizeDigest(long status) {
        if (Linkage.OPEN_MPI || Linkage.MPICH) {
            return bytes(status, 0);
        }
        // In the standard ABI, the library's own fields follow the three public ones.
        long digest = 0;
        for (int at = StatusLayout.ERROR + Integer.BYTES; at < SIZE; at += Integer.BYTES) {
            digest = Identities.mix(digest, Mem.getInt(status + at));
        }
        return digest;
    }
}
