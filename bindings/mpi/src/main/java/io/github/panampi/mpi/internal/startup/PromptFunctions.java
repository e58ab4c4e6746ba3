package io.github.panampi.mpi.internal.startup;

import java.util.List;
import java.util.function.Predicate;

/** Tells the functions that are known never to wait for another process, which a virtual thread can call on its carrier. */
final class PromptFunctions implements Predicate<String> {
    /** How their names begin. An initial I marks the nonblocking ones, and those on info objects. */
    private static final List<String> BEGINNINGS = List.of(
            "I",
            "Test",
            "Start",
            "Cancel",
            "Request_",
            "Get_count",
            "Get_elements",
            "Status_",
            "Type_",
            "Op_",
            "Group_",
            "Error_",
            "Wtime",
            "Comm_rank",
            "Comm_size",
            "Send_init",
            "Ssend_init",
            "Recv_init",
            "Pready",
            "Parrived",
            "Reduce_local",
            "T_");

    @Override
    public boolean test(String function) {
        int start = function.indexOf('_') + 1;
        for (String beginning : BEGINNINGS) {
            if (function.startsWith(beginning, start)) {
                return !function.startsWith("Intercomm_", start);
            }
        }
        return false;
    }
}
