package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.raw.neutral.Calls.MPI_Pack;
import io.github.panampi.raw.neutral.Calls.MPI_Pack_c;
import io.github.panampi.raw.neutral.Calls.MPI_Pack_external;
import io.github.panampi.raw.neutral.Calls.MPI_Pack_external_c;
import io.github.panampi.raw.neutral.Calls.MPI_Unpack;
import io.github.panampi.raw.neutral.Calls.MPI_Unpack_c;
import io.github.panampi.raw.neutral.Calls.MPI_Unpack_external;
import io.github.panampi.raw.neutral.Calls.MPI_Unpack_external_c;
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
    private static final String EXTERNAL32 = "external32";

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
            long type = Datatypes.of(call, data);
            if (size > 0) {
                check(
                        packing
                                ? pack(call, call.in(data), data.count(), type, call.out(bytes), size)
                                : unpack(call, call.in(bytes), size, call.out(data), data.count(), type));
                call.copyBack();
            }
        }
        return position + size;
    }

    private int pack(Call call, MemorySegment from, long count, long type, MemorySegment to, long size) {
        long at = start(call);
        if (comm == null) {
            return size > Integer.MAX_VALUE
                    ? MPI_Pack_external_c.call(call.string(EXTERNAL32), from, count, type, to, size, at)
                    : MPI_Pack_external.call(call.string(EXTERNAL32), from, (int) count, type, to, size, at);
        }
        return size > Integer.MAX_VALUE
                ? MPI_Pack_c.call(from, count, type, to, size, at, comm.handle(call))
                : MPI_Pack.call(from, (int) count, type, to, (int) size, at, comm.handle(call));
    }

    private int unpack(Call call, MemorySegment from, long size, MemorySegment to, long count, long type) {
        long at = start(call);
        if (comm == null) {
            return size > Integer.MAX_VALUE
                    ? MPI_Unpack_external_c.call(call.string(EXTERNAL32), from, size, at, to, count, type)
                    : MPI_Unpack_external.call(call.string(EXTERNAL32), from, size, at, to, (int) count, type);
        }
        return size > Integer.MAX_VALUE
                ? MPI_Unpack_c.call(from, size, at, to, count, type, comm.handle(call))
                : MPI_Unpack.call(from, (int) size, at, to, (int) count, type, comm.handle(call));
    }

    /** Returns the address of a position of zero, as an int and as a long. */
    private static long start(Call call) {
        long position = call.alloc(Long.BYTES);
        Mem.putLong(position, 0);
        return position;
    }
}
