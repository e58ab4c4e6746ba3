package io.github.panampi.cli;

import io.github.panampi.launch.Installations;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/**
 * The steps of {@code panampi run}, on a launcher that starts nothing. The JVM records the classes that they load, for the AOT cache with
 * which the command starts. It loads all of a cache at once, so the compiler is only in that for source files.
 */
final class Rehearsal {
    /** It uses the parts of the language that most programs do, since the compiler loads its own parts on demand. */
    private static final String PROGRAM = """
            import io.github.panampi.memory.Buf;
            import io.github.panampi.mpi.*;

            record Pair(int rank, double[] values) {}

            void main(String[] args) throws Exception {
                try (Mpi mpi = Mpi.open()) {
                    Comm world = mpi.world();
                    var pair = new Pair(world.rank(), new double[] {1, 2});
                    for (int rank : List.of(0, 1)) {
                        world.send(Buf.of(pair.values()), rank, switch (rank) { case 0 -> 1; default -> 2; });
                    }
                }
                Mpi.run(mpi -> Stream.of(args).forEach(IO::println));
                IO.println("sum " + Op.SUM);
            }
            """;

    private Rehearsal() {}

    /** Takes "source" or "compiled", and a folder to work in. */
    static void main(String[] args) throws Exception {
        Path prefix = Path.of(args[1]);
        Path bin = Files.createDirectories(prefix.resolve("bin"));
        for (String launcher : List.of("mpiexec.hydra", "mpirun")) {
            Files.writeString(bin.resolve(launcher), "#!/bin/sh\necho rehearsed\n");
            Files.setPosixFilePermissions(bin.resolve(launcher), PosixFilePermissions.fromString("rwx------"));
        }
        Path lib = Files.createDirectories(prefix.resolve("lib"));
        String program = args[0].equals("source")
                ? Files.writeString(prefix.resolve("Main.java"), PROGRAM).toString()
                : Rehearsal.class.getName();
        // One command line is plain, and the other needs picocli.
        run("-J-ea", Files.createFile(lib.resolve("libmpi.so.40")), program);
        run("--threads=multiple", Files.createFile(lib.resolve("libmpi.so.12")), program);
        Installations.all();
    }

    private static void run(String option, Path library, String program) throws Exception {
        if (Panampi.execute("run", "-n", "2", option, "--mpi", library.toString(), "-cp", Jars.command(), program)
                != 0) {
            throw new IllegalStateException("The rehearsal has failed");
        }
    }
}
