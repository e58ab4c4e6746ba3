package io.github.panampi.bench;

import io.github.panampi.bench.harness.Measurement;
import io.github.panampi.launch.Installation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * The ping-pong of a C program under a plain {@code mpiexec}, which has none of panampi's settings, against that of a Java
 * program under {@code panampi run}. Their jobs take turns.
 */
record SeparateJobs(Installation mpi, Path folder) {
    static final String NAME = "SeparateJobs";

    List<Measurement> measure(int bytes, int turns) throws IOException, InterruptedException {
        String size = Integer.toString(bytes);
        String program = Baselines.program(mpi, "ping_pong", folder).toString();
        ProcessBuilder c =
                new ProcessBuilder(mpi.launcherProgram().orElseThrow().toString(), "-n", "2", program, size);
        c.environment().put("OMPI_ALLOW_RUN_AS_ROOT", "1");
        c.environment().put("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1");
        ProcessBuilder java = new ProcessBuilder(
                System.getProperty(StartUp.COMMAND),
                "run",
                "-n",
                "2",
                "--mpi",
                mpi.library().toString(),
                Baselines.source("PingPong.java", folder),
                size);
        double[] inC = new double[turns];
        double[] inJava = new double[turns];
        for (int turn = 0; turn < turns; turn++) {
            inC[turn] = nanos(c);
            inJava[turn] = nanos(java);
        }
        return List.of(
                Measurement.of(NAME, bytes, "C", inC, inC, null),
                Measurement.of(NAME, bytes, "heap", inJava, inC, null));
    }

    private static double nanos(ProcessBuilder job) throws IOException, InterruptedException {
        String output = Jobs.succeed(job).output();
        return output.lines()
                .filter(line -> line.startsWith("nanos "))
                .mapToDouble(line -> Double.parseDouble(line.substring("nanos ".length())))
                .findFirst()
                .orElseThrow(() -> new IOException(String.join(" ", job.command()) + " printed no time:\n" + output));
    }
}
