package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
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
final class Hints implements AutoCloseable {
    private final long cell;

    private Hints(long cell) {
        this.cell = cell;
    }

    /** Makes an info object, which must be closed before the call is. */
    static Hints of(Call call, Map<String, String> hints) {
        Hints info = new Hints(call.alloc(Handles.SIZE));
        Map<String, String> entries = Map.copyOf(hints);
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

    /** Reads the info object that the library has written to an address, and frees it. */
    static Map<String, String> take(Call call, long cell) {
        try (Hints info = new Hints(cell)) {
            return read(call, info.handle());
        }
    }

    /** Reads an info object into an unmodifiable map, sorted by key. */
    static Map<String, String> read(Call call, long info) {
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

    long handle() {
        return Handles.read(cell);
    }

    @Override
    public void close() {
        check(PMPI_Info_free.call(cell));
    }
}
