package io.github.panampi.raw.neutral;

import io.github.panampi.lifecycle.memory.Mem;

/** Handles in native memory: out parameters and arrays. In Java a handle is a long, sign-extended from MPICH's int. */
public final class Handles {
    /** The bytes of one handle, for every kind but {@code MPI_File} and those of {@code MPI_T}, which are pointers. */
    public static final int SIZE = (int) Linkage.HANDLE.byteSize();

    private Handles() {}

    /**
     * {@return the handle at an address}
     *
     * @param address where the handle is
     */
    public static long read(long address) {
        return SIZE == Integer.BYTES ? Mem.getInt(address) : Mem.getLong(address);
    }

    /**
     * Stores a handle.
     *
     * @param address where {@link #SIZE} bytes are free
     * @param handle the handle
     */
    public static void write(long address, long handle) {
        if (SIZE == Integer.BYTES) {
            Mem.putInt(address, (int) handle);
        } else {
            Mem.putLong(address, handle);
        }
    }

    /**
     * {@return the {@code MPI_File} at an address}
     *
     * @param address where the handle is
     */
    public static long readFile(long address) {
        return Mem.getLong(address);
    }
}
