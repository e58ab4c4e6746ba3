package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_SELF;

import io.github.panampi.lifecycle.Call;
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
            if (packing) {
                pack(call, data, call.out(bytes), handle, comm == null);
            } else if (comm == null) {
                MemorySegment copy = call.temporary(size);
                bytes.copyTo(copy.address(), size);
                External32.convert(data, copy.address(), size);
                unpack(call, copy, call.out(data), data, handle);
            } else {
                unpack(call, call.in(bytes), call.out(data), data, handle);
            }
            call.copyBack();
        }
        return position + size;
    }

    private static void pack(Call call, Region<?> data, MemorySegment to, long comm, boolean portable) {
        long size = data.dataSize();
        long type = Datatypes.of(call, data);
        if (size > Integer.MAX_VALUE) {
            check(MPI_Pack_c.call(call.in(data), data.count(), type, to, size, call.longs(0), comm));
        } else if (size > 0) {
            check(MPI_Pack.call(call.in(data), (int) data.count(), type, to, (int) size, call.ints(0), comm));
        }
        if (portable) {
            External32.convert(data, to.address(), size);
        }
    }

    private static void unpack(Call call, MemorySegment from, MemorySegment to, Region<?> data, long comm) {
        long size = data.dataSize();
        long type = Datatypes.of(call, data);
        if (size > Integer.MAX_VALUE) {
            check(MPI_Unpack_c.call(from, size, call.longs(0), to, data.count(), type, comm));
        } else if (size > 0) {
            check(MPI_Unpack.call(from, (int) size, call.ints(0), to, (int) data.count(), type, comm));
        }
    }
}
