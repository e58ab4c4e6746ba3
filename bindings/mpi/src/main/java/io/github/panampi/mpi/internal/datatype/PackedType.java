package io.github.panampi.mpi.internal.datatype;

import static io.github.panampi.raw.neutral.Calls.MPI_Send_c;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Item;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.faults.Fault;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The count and the datatype under which the library gets a buffer, whose values a {@link Region} has put side by side.
 *
 * <p>The program's own datatypes never describe memory to the library: each library misplaces or hangs on some that have
 * gaps, padding, a negative stride or a displaced origin, or that differ between ranks. Primitives go under their
 * predefined datatype and all else as bytes, which on the wire are those of the C datatype.
 */
public final class PackedType {
    /**
     * Open MPI cuts the messages of a collective between whole items, so a record must have the size that a C rank gives its
     * struct. MPICH counts bytes, and its version 4.0 drops the end of a derived datatype's data when many are open.
     */
    private static final boolean WHOLE_RECORDS = Fault.CUTS_BETWEEN_ITEMS.present();

    private static final Map<Long, NativeDatatype> BYTE_BLOCKS = new ConcurrentHashMap<>();

    private PackedType() {}

    /** Returns the count of a whole buffer. */
    public static long count(Region<?> buffer) {
        return count(buffer, buffer.count());
    }

    /** Returns the count of some of a buffer's items. */
    public static long count(Region<?> buffer, long items) {
        return buffer.plain() && buffer.type().isPrimitive() ? items : items * buffer.itemSize() / unit(buffer);
    }

    /** Returns the datatype that {@link #count} counts, for sending or for receiving. It lasts as long as the runtime. */
    public static long datatype(Call call, Region<?> buffer, boolean sending) {
        if (buffer.plain() && buffer.type().isPrimitive()) {
            return Datatypes.of(buffer.type());
        }
        checkOpen(call, buffer);
        if (StructTypes.needed(buffer)) {
            return StructTypes.of(call, buffer, sending);
        }
        long unit = unit(buffer);
        Type<?> element = element(buffer);
        if (element != null && element.isPrimitive() && element.dataSize() == unit) {
            return Datatypes.of(element);
        }
        return unit == 1 ? MPI_BYTE : block(call, unit);
    }

    /** Throws if a buffer is a view of a datatype that has been closed. */
    public static void checkOpen(Call call, Region<?> buffer) {
        if (buffer.item() instanceof DerivedType datatype) {
            call.use(datatype);
        }
    }

    /** Returns the bytes in one item of {@link #datatype}. */
    static long unit(Region<?> buffer) {
        Type<?> element = element(buffer);
        Item item = buffer.item();
        long unit = item == null || buffer.itemSize() == 0
                ? buffer.type().dataSize()
                : item.shape().unit();
        if (!WHOLE_RECORDS && (element == null || !element.isPrimitive()) && !StructTypes.needed(buffer)) {
            unit = 1;
        }
        // Large items are how a program gets past an int on a library without large counts.
        return buffer.dataSize() / unit > Integer.MAX_VALUE && !MPI_Send_c.available() ? buffer.itemSize() : unit;
    }

    /** An empty view has no elements to go by, and other ranks most likely have those of the buffer beneath it. */
    private static @Nullable Type<?> element(Region<?> buffer) {
        return buffer.itemSize() == 0 ? buffer.type() : buffer.element();
    }

    private static long block(Call call, long bytes) {
        NativeDatatype kept = BYTE_BLOCKS.get(bytes);
        if (kept == null || kept.freed()) {
            kept = BYTE_BLOCKS.compute(
                    bytes, (_, known) -> known == null || known.freed() ? NativeDatatype.bytes(call, bytes) : known);
        }
        return kept.handle();
    }
}
