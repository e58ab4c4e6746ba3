package io.github.panampi.mpi.internal.decoding;

import io.github.panampi.tool.NativeFunction.Kind;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Tells from a function's name what kind it is, unless it acts on requests or frees something. */
final class Kinds {
    private static final Map<String, Kind> TABLE = new HashMap<>();

    static {
        row(Kind.MESSAGE, "send bsend rsend ssend psend recv mrecv precv sendrecv sendrecv_replace");
        row(Kind.PROBE, "probe mprobe");
        row(Kind.COLLECTIVE, "barrier bcast gather scatter allgather alltoall neighbor_allgather neighbor_alltoall");
        row(Kind.COLLECTIVE, "reduce allreduce reduce_scatter reduce_scatter_block scan exscan");
        row(Kind.COLLECTIVE, "comm_dup comm_idup comm_dup_with_info comm_idup_with_info comm_split comm_split_type");
        row(Kind.COLLECTIVE, "comm_create comm_accept comm_connect comm_spawn comm_spawn_multiple");
        row(Kind.COLLECTIVE, "intercomm_create intercomm_merge cart_create cart_sub");
        row(Kind.COLLECTIVE, "graph_create dist_graph_create dist_graph_create_adjacent");
        row(Kind.COLLECTIVE, "win_create win_create_dynamic win_allocate win_allocate_shared win_fence");
        row(Kind.COLLECTIVE, "file_open file_set_size file_set_view file_set_info file_set_atomicity");
        row(Kind.COLLECTIVE, "file_preallocate file_sync file_seek_shared");
        row(Kind.ONE_SIDED, "put rput get rget accumulate raccumulate get_accumulate rget_accumulate");
        row(Kind.ONE_SIDED, "fetch_and_op compare_and_swap");
        row(Kind.SYNCHRONIZATION, "win_lock win_lock_all win_start win_complete win_wait");
        row(Kind.SYNCHRONIZATION, "comm_create_group comm_create_from_group intercomm_create_from_groups");
    }

    private Kinds() {}

    private static void row(Kind kind, String operations) {
        for (String operation : operations.split(" ", -1)) {
            TABLE.put(operation, kind);
        }
    }

    /** Returns the kind of an {@linkplain #operation operation}. */
    static Kind of(String operation) {
        if (operation.startsWith("file_read") || operation.startsWith("file_write")) {
            boolean together = operation.contains("_all") || operation.contains("_ordered");
            return together && !operation.endsWith("_end") ? Kind.COLLECTIVE : Kind.FILE;
        }
        return TABLE.getOrDefault(operation, Kind.OTHER);
    }

    /**
     * Returns the name that a function's nonblocking, persistent, large-count, v- and w-forms share, in lower case. The
     * function is named without its prefix.
     */
    static String operation(String function) {
        String name = without("_init", without("_c", function.toLowerCase(Locale.ROOT)));
        if (name.startsWith("i") && !name.startsWith("intercomm")) {
            name = name.substring(1);
        }
        for (String varying : new String[] {"gatherv", "scatterv", "alltoallv", "alltoallw"}) {
            if (name.endsWith(varying)) {
                return name.substring(0, name.length() - 1);
            }
        }
        return name.replace("file_i", "file_");
    }

    private static String without(String ending, String name) {
        return name.endsWith(ending) ? name.substring(0, name.length() - ending.length()) : name;
    }
}
