package io.github.panampi.cli;

import io.github.panampi.launch.Installation;
import io.github.panampi.launch.Installations;
import io.github.panampi.launch.JavaJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The steps of {@code panampi run}, without a job. The JVM records the classes that they load, the compiler's among
 * them, for the class data archive with which the command starts.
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

    static void main() throws IOException, InterruptedException {
        String[] words = "run -n 2 --mpi . -J-ea --threads multiple -cp . Main word".split(" ", -1);
        Panampi.commandLine(words).setExecutionStrategy(_ -> 0).execute(words);

        Path folder = Files.createTempDirectory("panampi-rehearsal");
        folder.toFile().deleteOnExit();
        Path source = Files.writeString(folder.resolve("Main.java"), PROGRAM);
        source.toFile().deleteOnExit();
        Program compiled = SourceFile.compile(source, ClassPath.expand(folder.toString()), List.of(), true);
        Program program = Program.onClassPath(ClassPath.expand(compiled.classPath()), compiled.mainClass());

        for (Installation installation : Installations.all()) {
            if (installation.launcherProgram().isPresent()) {
                JavaJob job = new JavaJob(Installations.at(installation.library()), 2);
                RankCache.addTo(job, installation, List.of("-ea"), program.classPath());
                job.jvmOptions(List.of("-ea"))
                        .main(program.classPath(), program.mainClass(), List.of("word"))
                        .processBuilder();
            }
        }
        System.exit(Foreground.run(new ProcessBuilder("true"), false));
    }
}
