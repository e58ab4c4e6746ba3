package io.github.panampi.mpi.internal.decoding;

import io.github.panampi.tool.NativeFunction.Kind;
import java.util.Locale;

/** Tells from a function's name what kind it is, unless it acts on requests or frees something. */
final class Kinds {
    private static final String COLLECTIVE =
            "barrier|bcast|(neighbor_)?(all)?gatherv?|scatterv?|(neighbor_)?alltoall[vw]?"
                    + "|(all)?reduce|reduce_scatter(_block)?|(ex)?scan"
                    + "|comm_(i?dup(_with_info)?|split(_type)?|create|accept|connect|spawn(_multiple)?)"
                    + "|intercomm_(create|merge)|cart_(create|sub)|(dist_)?graph_create(_adjacent)?"
                    + "|win_(create(_dynamic)?|allocate(_shared)?|fence)"
                    + "|file_(open|set_(size|view|info|atomicity)|preallocate|sync|seek_shared"
                    + "|i?(read|write)_((at_)?all|ordered)(_begin)?)";

    private Kinds() {}

    /** Returns the kind of a function that is named without its prefix. */
    static Kind of(String function) {
        String name = function.toLowerCase(Locale.ROOT).replaceAll("(_init)?(_c)?$", "");
        if (name.matches("i?([brsp]?send|[mp]?recv|sendrecv(_replace)?)")) {
            return Kind.MESSAGE;
        } else if (name.matches("i?m?probe")) {
            return Kind.PROBE;
        } else if (name.matches("i?(" + COLLECTIVE + ")")) {
            return Kind.COLLECTIVE;
        } else if (name.matches("r?(put|get|(get_)?accumulate)|fetch_and_op|compare_and_swap")) {
            return Kind.ONE_SIDED;
        } else if (name.matches(
                "win_(lock(_all)?|start|complete|wait)|comm_create_(from_)?group|intercomm_.*_groups")) {
            return Kind.SYNCHRONIZATION;
        }
        return name.matches("file_i?(read|write).*") ? Kind.FILE : Kind.OTHER;
    }
}
