package io.github.panampi.mpi;

import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Buffers;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.datatype.External32;
import io.github.panampi.mpi.internal.datatype.PackedType;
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
     * Packs a buffer at a position, and returns the position after it, as {@code MPI_Pack} and {@code MPI_Pack_external} do.
     *
     * @throws IndexOutOfBoundsException if there is no room for it
     */
    public long pack(Buf<?> data, Buf<byte[]> into, long position) {
        return move(Region.of(data), into, position, true);
    }

    /**
     * Fills a buffer from a position, and returns the position after what was read, as {@code MPI_Unpack} and {@code
     * MPI_Unpack_external} do.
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
        data.requireHost("A Packer");
        bytes.requireHost("A Packer");
        Buffers.checkApart(data, bytes);
        try (Call call = enter()) {
            if (comm != null) {
                call.use(comm);
            }
            PackedType.checkOpen(call, data);
            (packing ? bytes : data).checkWritable();
            long copy = call.temporary(size).address();
            (packing ? data : bytes).copyWholeTo(copy);
            if (comm == null) {
                External32.convert(data, copy, size);
            }
            (packing ? bytes : data).copyFrom(copy, size);
        }
        return position + size;
    }
}
