package io.github.panampi.mpi.internal.process;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_ERRCODES_IGNORE;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Command;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.internal.comm.CommRequests;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Features;
import io.github.panampi.mpi.internal.core.Hints;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_spawn;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_spawn_multiple;
import io.github.panampi.raw.neutral.Handles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Starts new processes. */
public final class Spawn {
    /** With one of these, only the launcher can tell where the program is. */
    private static final Set<String> PLACING_HINTS =
            Set.of("host", "hosts", "hostfile", "add-host", "add-hostfile", "path", "wdir", "file");

    private Spawn() {}

    public static Comm spawn(Communicator comm, int root, List<Command> commands) {
        Features.require(Feature.SPAWN);
        comm.requireIntra("spawn");
        if (comm.member("root", root) == comm.rank() && commands.isEmpty()) {
            throw refuse("The root must give a command to spawn");
        }
        commands.forEach(Spawn::checkProgram);
        try (Call call = enter();
                SpawnWords words = new SpawnWords()) {
            List<Command> packed = comm.rank() == root ? words.pack(commands) : commands;
            List<Hints> infos = new ArrayList<>();
            try {
                packed.forEach(command -> infos.add(Hints.of(call, command.hints())));
                return comm.derive(call, start(call, comm, root, packed, infos));
            } finally {
                infos.forEach(Hints::close);
            }
        }
    }

    /** In all the libraries, the two functions are one collective operation, so the ranks may differ in which they call. */
    private static long start(Call call, Communicator comm, int root, List<Command> commands, List<Hints> infos) {
        long cell = call.alloc(Handles.SIZE);
        long handle = CommRequests.parent(call, comm);
        long[] programs =
                commands.stream().mapToLong(each -> call.string(each.program())).toArray();
        long[] arguments = commands.stream().mapToLong(each -> argv(call, each)).toArray();
        int[] counts = commands.stream().mapToInt(Command::processes).toArray();
        if (commands.size() == 1) {
            long info = infos.getFirst().handle();
            check(MPI_Comm_spawn.call(
                    programs[0], arguments[0], counts[0], info, root, handle, cell, MPI_ERRCODES_IGNORE));
            return cell;
        }
        long hints =
                Native.handles(call, infos.stream().mapToLong(Hints::handle).toArray());
        check(MPI_Comm_spawn_multiple.call(
                commands.size(),
                call.longs(programs),
                call.longs(arguments),
                call.ints(counts),
                hints,
                root,
                handle,
                cell,
                MPI_ERRCODES_IGNORE));
        return cell;
    }

    private static long argv(Call call, Command command) {
        long[] words = command.arguments().stream().mapToLong(call::string).toArray();
        return call.longs(Arrays.copyOf(words, words.length + 1));
    }

    /** For a program that is missing, Open MPI ends the job and MPICH hangs. */
    private static void checkProgram(Command command) {
        if (!Collections.disjoint(command.hints().keySet(), PLACING_HINTS)) {
            return;
        }
        String program = command.program();
        String folders = program.contains("/") ? "" : System.getenv().getOrDefault("PATH", "") + ":";
        if (Stream.of(folders.split(":", -1))
                .map(folder -> Path.of(folder).resolve(program))
                .noneMatch(file -> Files.isRegularFile(file) && Files.isExecutable(file))) {
            throw refuse("Cannot spawn " + program + ": there is no such executable");
        }
    }
}
