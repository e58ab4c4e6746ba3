package io.github.panampi.mpi.internal.core;

import static io.github.panampi.raw.neutral.Constants.MPI_PROC_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Status;
import io.github.panampi.raw.neutral.Statuses;
import org.jspecify.annotations.Nullable;

/** Reads the library's statuses. */
public final class NativeStatus {
    public static final Status EMPTY = new Status(Comm.ANY_SOURCE, Comm.ANY_TAG, 0, false);
    public static final Status CANCELLED = new Status(Comm.ANY_SOURCE, Comm.ANY_TAG, 0, true);
    public static final Status FROM_NOBODY = new Status(Comm.PROC_NULL, Comm.ANY_TAG, 0, false);

    private static final int RECENT_BITS = 10;
    /**
     * Programs receive the same few kinds of message over and over. Statuses are immutable, so handing out a recent
     * equal one keeps a receive free of allocation, and threads may race for a slot.
     */
    private static final @Nullable Status[] RECENT = new Status[1 << RECENT_BITS];

    private NativeStatus() {}

    /** Returns the address of room for some statuses. */
    public static long alloc(Call call, int count) {
        return call.alloc((long) count * Statuses.SIZE);
    }

    /** Reads the status of a file's read or write, which has only a size. */
    public static Status readSize(Call call, long address) {
        return new Status(Comm.ANY_SOURCE, Comm.ANY_TAG, Statuses.bytes(address, call.word()), false);
    }

    /** Reads the status of a receive or a probe. */
    public static Status read(Call call, long address) {
        return read(address, call.word());
    }

    /** Reads a status, with the address of eight bytes that may be overwritten. */
    public static Status read(long address, long scratch) {
        int source = Statuses.source(address);
        if (source == MPI_PROC_NULL) {
            return FROM_NOBODY;
        }
        return of(source, Statuses.tag(address), Statuses.bytes(address, scratch));
    }

    static Status of(int source, int tag, long bytes) {
        Status status = recent(source, tag, bytes);
        if (status == null) {
            status = new Status(source, tag, bytes, false);
            RECENT[slot(source, tag, bytes)] = status;
        }
        return status;
    }

    /** Returns such a status if there was one lately. With a wildcard, there never was. */
    public static @Nullable Status recent(int source, int tag, long bytes) {
        Status status = RECENT[slot(source, tag, bytes)];
        return status != null && status.source() == source && status.tag() == tag && status.bytes() == bytes
                ? status
                : null;
    }

    private static int slot(int source, int tag, long bytes) {
        return ((((int) bytes * 257 + source) * 0x01000193 + tag) * 0x9E3779B1) >>> (Integer.SIZE - RECENT_BITS);
    }
}
