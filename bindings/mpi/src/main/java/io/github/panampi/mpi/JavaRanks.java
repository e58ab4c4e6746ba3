package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.RUNTIME;
import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;
import static io.github.panampi.raw.neutral.Calls.PMPI_Comm_group;
import static io.github.panampi.raw.neutral.Calls.PMPI_Comm_remote_group;
import static io.github.panampi.raw.neutral.Calls.PMPI_Group_free;
import static io.github.panampi.raw.neutral.Calls.PMPI_Group_size;
import static io.github.panampi.raw.neutral.Calls.PMPI_Group_translate_ranks;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.loader.Launcher;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.raw.neutral.Handles;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Knows whether all ranks of a communicator are Java's, and so may agree on more than the standard does. They cannot ask
 * each other, since a C rank would not answer. So the answer rests only on what the launcher tells them all alike.
 */
final class JavaRanks {
    static final String PROPERTY = "panampi.allRanksJava";

    private static final Set<String> SHELLS = Set.of("sh", "bash", "dash", "ksh", "zsh", "csh", "tcsh");

    /** Whether all ranks of the world are. */
    static final boolean WORLD =
            RUNTIME.size() == 1 || Boolean.getBoolean(PROPERTY) || startsOnlyJava(launchedCommand());

    private JavaRanks() {}

    static boolean make(Communicator comm) {
        if (!WORLD) {
            return comm.size() == 1 && !comm.isInter();
        }
        // A session's ranks are the world's, but its groups cannot be compared with that one.
        if (!comm.origin().equals(Origin.WORLD)) {
            return true;
        }
        try (Call call = enter()) {
            long handle = comm.handle(call);
            if (handle == MPI_COMM_WORLD) {
                return true;
            }
            long group = call.alloc(Handles.SIZE);
            check(PMPI_Comm_group.call(handle, group));
            boolean within = inWorld(call, group);
            if (comm.isInter()) {
                check(PMPI_Comm_remote_group.call(handle, group));
                within &= inWorld(call, group);
            }
            return within;
        }
    }

    /** Tells whether the group at an address lies within the world, and frees it. */
    private static boolean inWorld(Call call, long group) {
        check(PMPI_Group_size.call(Handles.read(group), call.word()));
        int size = Mem.getInt(call.word());
        long world = call.alloc(Handles.SIZE);
        check(PMPI_Comm_group.call(MPI_COMM_WORLD, world));
        long ranks = call.alloc((long) size * Integer.BYTES);
        long members = call.ints(IntStream.range(0, size).toArray());
        check(PMPI_Group_translate_ranks.call(Handles.read(group), size, members, Handles.read(world), ranks));
        check(PMPI_Group_free.call(world));
        check(PMPI_Group_free.call(group));
        return Arrays.stream(Mem.getInts(ranks, size)).allMatch(rank -> rank >= 0);
    }

    /**
     * Tells whether a launcher's words start one program, which is Java or a wrapper that is given Java to run. A shell is
     * no such wrapper, since its script may choose a program by the rank.
     */
    private static boolean startsOnlyJava(List<String> words) {
        return words.stream().noneMatch(word -> word.equals(":") || word.endsWith("-configfile") || isShell(word))
                && words.stream().anyMatch(word -> word.equals("java") || word.endsWith("/java"));
    }

    private static boolean isShell(String word) {
        return SHELLS.contains(word.substring(word.lastIndexOf('/') + 1));
    }

    /** Returns the launcher's command, or nothing unless every rank of the job can see it. */
    private static List<String> launchedCommand() {
        Map<String, String> variables = System.getenv();
        if ("1".equals(variables.get("OMPI_NUM_APP_CTX"))) {
            return List.of((variables.get("OMPI_COMMAND") + " " + variables.get("OMPI_ARGV")).split(" ", -1));
        }
        boolean oneHost = Integer.toString(RUNTIME.size()).equals(variables.get("MPI_LOCALNRANKS"));
        return oneHost ? Launcher.current().map(Launcher::commandLine).orElse(List.of()) : List.of();
    }
}
