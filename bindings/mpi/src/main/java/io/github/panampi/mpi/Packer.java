package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_SELF;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.raw.neutral.Calls.MPI_Pack;
import io.github.panampi.raw.neutral.Calls.MPI_Pack_c;
import io.github.panampi.raw.neutral.Calls.MPI_Unpack;
import io.github.panampi.raw.neutral.Calls.MPI_Unpack_c;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Puts the data of several buffers side by side into bytes, and takes it out again.
 *
 * {@snippet :
 * Packer packer = Packer.of(world);
 * Buf<byte[]> bytes = Buf.of(new byte[(int) (packer.size(header) + packer.size(column))]);
 * long position = packer.pack(header, bytes, 0);
 * packer.pack(column, bytes, position);
 * }
 */
public final class Packer {
    private final @Nullable Communicator comm;

    private Packer(@Nullable Communicator comm) {
        this.comm = comm;
    }

    /** Returns the packer for bytes that are sent over a communicator. */
    public static Packer of(Comm comm) {
        return new Packer((Communicator) Objects.requireNonNull(comm, "comm"));
    }

    /** Returns the packer for the standard's portable, big-endian form, which every library and machine reads. */
    public static Packer external32() {
        return new Packer(null);
    }

    /** Returns how many bytes a buffer takes when packed ({@code MPI_Pack_size}, {@code MPI_Pack_external_size}). */
    public long size(Buf<?> data) {
        // Every element has the same width in both forms, and no supported library adds a header.
        return Region.of(data).dataSize();
    }

    /**
     * Packs a buffer at a position, and returns the position after it ({@code MPI_Pack}, {@code MPI_Pack_external}).
     *
     * @throws IndexOutOfBoundsException if there is no room for it
     */
    public long pack(Buf<?> data, Buf<byte[]> into, long position) {
        return move(Region.of(data), into, position, true);
    }

    /**
     * Fills a buffer from a position, and returns the position after what was read ({@code MPI_Unpack}, {@code
     * MPI_Unpack_external}).
     *
     * @throws IndexOutOfBoundsException if too few bytes are left
     */
    public long unpack(Buf<byte[]> from, long position, Buf<?> into) {
        return move(Region.of(into), from, position, false);
    }

    private long move(Region<?> data, Buf<byte[]> packed, long position, boolean packing) {
        long size = data.dataSize();
        if (Region.of(packed).item() != null) {
            throw Native.refuse("Packed bytes need a plain buffer, not " + packed);
        }
        if (position < 0 || size > packed.count() - position) {
            throw new IndexOutOfBoundsException("The " + size + " bytes of " + data + " do not fit at position "
                    + position + " of " + packed + Native.onThisRank());
        }
        Region<?> bytes = Region.of(packed.slice(position, size));
        Buffers.checkApart(data, bytes);
        try (Call call = enter()) {
            long handle = comm == null ? MPI_COMM_SELF : comm.handle(call);
            long type = Datatypes.of(call, data);
            if (size > 0 && packing) {
                pack(call, data, type, call.out(bytes), handle);
            } else if (size > 0) {
                unpack(call, bytes, data, type, handle);
            }
        }
        return position + size;
    }

    private void pack(Call call, Region<?> data, long type, MemorySegment to, long handle) {
        long size = data.dataSize();
        long done = call.longs(0);
        check(
                size > Integer.MAX_VALUE
                        ? MPI_Pack_c.call(call.in(data), data.count(), type, to, size, done, handle)
                        : MPI_Pack.call(call.in(data), (int) data.count(), type, to, (int) size, done, handle));
        if (stoppedShort(done, size)) {
            data.copyTo(to.address(), size);
        }
        if (comm == null) {
            External32.convert(data, to.address(), size);
        }
        call.copyBack();
    }

    private void unpack(Call call, Region<?> bytes, Region<?> data, long type, long handle) {
        long size = data.dataSize();
        long done = call.longs(0);
        MemorySegment from = comm == null ? call.temporary(size) : call.in(bytes);
        if (comm == null) {
            bytes.copyTo(from.address(), size);
            External32.convert(data, from.address(), size);
        }
        check(
                size > Integer.MAX_VALUE
                        ? MPI_Unpack_c.call(from, size, done, call.out(data), data.count(), type, handle)
                        : MPI_Unpack.call(from, (int) size, done, call.out(data), (int) data.count(), type, handle));
        if (stoppedShort(done, size)) {
            data.copyFrom(from.address(), size);
        } else {
            call.copyBack();
        }
    }

    /** With many datatypes open, MPICH 4.0 moves only part of a derived one without gaps, which is a plain copy. */
    private static boolean stoppedShort(long position, long size) {
        return Mem.getLong(position) != size;
    }
}
