package io.github.panampi.mpi.internal.core;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX_INFO_KEY;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX_INFO_VAL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.raw.neutral.Calls.PMPI_Info_create;
import io.github.panampi.raw.neutral.Calls.PMPI_Info_free;
import io.github.panampi.raw.neutral.Calls.PMPI_Info_get;
import io.github.panampi.raw.neutral.Calls.PMPI_Info_get_nkeys;
import io.github.panampi.raw.neutral.Calls.PMPI_Info_get_nthkey;
import io.github.panampi.raw.neutral.Calls.PMPI_Info_get_valuelen;
import io.github.panampi.raw.neutral.Calls.PMPI_Info_set;
import io.github.panampi.raw.neutral.Handles;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * A native info object for the length of one call. The API has plain maps in its place.
 *
 * {@snippet :
 * try (Call call = enter(); Hints info = Hints.of(call, hints)) {
 *     check(MPI_Comm_set_info.call(comm.handle(call), info.handle()));
 * }
 * }
 */
public final class Hints implements AutoCloseable {
    /** The libraries divide by these, or loop in steps of them, without a check. */
    private static final Set<String> POSITIVE =
            Set.of("cb_block_size", "cb_buffer_size", "cb_nodes", "ind_rd_buffer_size", "ind_wr_buffer_size");

    private static final String ALIGNMENT = "mpi_minimum_memory_alignment";

    private final long cell;

    private Hints(long cell) {
        this.cell = cell;
    }

    /** Makes an info object, which must be closed before the call is. */
    public static Hints of(Call call, Map<String, String> hints) {
        Hints info = new Hints(call.alloc(Handles.SIZE));
        Map<String, String> entries = Map.copyOf(hints);
        entries.forEach(Hints::checkNumber);
        check(PMPI_Info_create.call(info.cell));
        try {
            for (Map.Entry<String, String> hint : entries.entrySet()) {
                long key = CStrings.of(call, "A hint's key", hint.getKey(), MPI_MAX_INFO_KEY);
                long value = CStrings.of(call, "The hint " + hint.getKey(), hint.getValue(), MPI_MAX_INFO_VAL);
                check(PMPI_Info_set.call(info.handle(), key, value));
            }
            return info;
        } catch (RuntimeException e) {
            info.close();
            throw e;
        }
    }

    private static void checkNumber(String key, String value) {
        // The libraries ignore spaces around a key and a value.
        String name = key.strip();
        boolean alignment = name.equals(ALIGNMENT);
        if (!alignment && !POSITIVE.contains(name)) {
            return;
        }
        long number = value.strip().matches("\\d{1,10}") ? Long.parseLong(value.strip()) : 0;
        if (number < 1 || number > Integer.MAX_VALUE || (alignment && Long.bitCount(number) != 1)) {
            throw refuse("The hint " + name + " must be a " + (alignment ? "power of two" : "whole number")
                    + " from 1 to " + Integer.MAX_VALUE + " in plain digits, not '" + value + "'");
        }
    }

    /** Reads the info object that the library has written to an address, and frees it. */
    public static Map<String, String> take(Call call, long cell) {
        try (Hints info = new Hints(cell)) {
            return read(call, info.handle());
        }
    }

    /** Reads an info object into an unmodifiable map, sorted by key. */
    public static Map<String, String> read(Call call, long info) {
        long number = call.alloc(Integer.BYTES);
        long found = call.alloc(Integer.BYTES);
        long key = call.alloc(MPI_MAX_INFO_KEY + 1L);
        check(PMPI_Info_get_nkeys.call(info, number));
        Map<String, String> hints = new TreeMap<>();
        for (int i = 0, count = Mem.getInt(number); i < count; i++) {
            check(PMPI_Info_get_nthkey.call(info, i, key));
            check(PMPI_Info_get_valuelen.call(info, key, number, found));
            if (Mem.getInt(found) != 0) {
                int room = Mem.getInt(number) + 1;
                long value = call.alloc(room + 1L);
                check(PMPI_Info_get.call(info, key, room, value, found));
                hints.put(Mem.getString(key), Mem.getString(value));
            }
        }
        return Collections.unmodifiableMap(hints);
    }

    public long handle() {
        return Handles.read(cell);
    }

    @Override
    public void close() {
        check(PMPI_Info_free.call(cell));
    }
}
