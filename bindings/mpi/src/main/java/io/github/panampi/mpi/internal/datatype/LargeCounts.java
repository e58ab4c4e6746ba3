package io.github.panampi.mpi.internal.datatype;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.refuse;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.raw.neutral.Calls.MPI_Send_c;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_contiguous;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_create_struct;
import io.github.panampi.raw.neutral.Calls.PMPI_Type_get_extent_x;
import io.github.panampi.raw.neutral.Handles;
import java.util.ArrayDeque;

/** Passes more items than an int counts to a library without the {@code _c} functions, as one item of a new datatype. */
public final class LargeCounts {
    private static final int CHUNK = 1 << 30;

    private LargeCounts() {}

    /** Loaded only by a program that has such a count. */
    private static final class Recent {
        /** More than one call has buffers. An older datatype may be freed even if its operation is still in flight. */
        static final int KEPT = 4;

        static final ThreadLocal<ArrayDeque<NativeDatatype>> TYPES = ThreadLocal.withInitial(ArrayDeque::new);

        private Recent() {}
    }

    /** Returns the count to pass with {@link #datatype}. */
    public static long count(Region<?> buffer) {
        long count = PackedType.count(buffer);
        return passes(count) ? count : 1;
    }

    /** Returns the datatype to send with {@link #count}, valid for the length of the call. */
    public static long datatype(Call call, Region<?> buffer) {
        return datatype(call, buffer, true);
    }

    /** Returns the datatype to pass with {@link #count}, for sending or for receiving. */
    public static long datatype(Call call, Region<?> buffer, boolean sending) {
        long item = PackedType.datatype(call, buffer, sending);
        long count = PackedType.count(buffer);
        return passes(count) ? item : asOne(call, count, item);
    }

    private static boolean passes(long count) {
        return count <= Integer.MAX_VALUE || MPI_Send_c.available();
    }

    /** Returns a datatype of {@code count} items, valid for the length of the call. */
    public static long asOne(Call call, long count, long item) {
        long cell = call.alloc(Handles.SIZE);
        check(contiguous(call, count, item, cell));
        ArrayDeque<NativeDatatype> recent = Recent.TYPES.get();
        recent.addLast(new NativeDatatype(cell));
        if (recent.size() > Recent.KEPT) {
            recent.removeFirst().close();
        }
        return recent.getLast().handle();
    }

    /** Does what {@code MPI_Type_contiguous} does, for any count. */
    static int contiguous(Call call, long count, long item, long result) {
        if (count <= Integer.MAX_VALUE) {
            return PMPI_Type_contiguous.call(count, item, result);
        }
        if (count / CHUNK > Integer.MAX_VALUE) {
            throw refuse("A count of " + count + " is more than any datatype holds");
        }
        long bounds = call.alloc(2 * Long.BYTES);
        check(PMPI_Type_get_extent_x.call(item, bounds, bounds + Long.BYTES));
        long extent = Mem.getLong(bounds + Long.BYTES);
        check(PMPI_Type_contiguous.call(CHUNK, item, result));
        long chunk = Handles.read(result);
        long rest = count % CHUNK;
        int code = PMPI_Type_create_struct.call(
                rest == 0 ? 1 : 2,
                call.ints((int) (count / CHUNK), (int) rest),
                call.longs(0, (count - rest) * extent),
                Native.handles(call, chunk, item),
                result);
        NativeDatatype.free(call, chunk);
        return code;
    }
}
