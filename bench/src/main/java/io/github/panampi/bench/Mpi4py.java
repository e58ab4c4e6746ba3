package io.github.panampi.bench;

import io.github.panampi.bench.harness.Measurement;
import io.github.panampi.launch.Installation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** mpi4py's ping-pong, in a job of its own where it takes turns with the same C loop as Java does. */
record Mpi4py(Installation mpi, String python, Path folder) {
    static final String NAME = "Mpi4py";

    /** Loads mpi4py's library without starting it, and lists what is loaded. */
    private static final String PROBE = "import mpi4py; mpi4py.rc.initialize = False; from mpi4py import MPI;"
            + " print(open('/proc/self/maps').read())";

    /** Says why this Python cannot be measured on this library, if so. */
    static Optional<String> obstacle(Installation mpi, String python) throws IOException, InterruptedException {
        Jobs.Ending probe = Jobs.finish(new ProcessBuilder("env", python, "-c", PROBE));
        if (probe.status() != 0) {
            return Optional.of("needs a Python that has mpi4py, and '" + python + "' is none: name one with --python");
        }
        return probe.output().contains(mpi.library().toRealPath() + "\n")
                ? Optional.empty()
                : Optional.of("needs an mpi4py that uses " + mpi.library() + ", and that of '" + python + "' does not");
    }

    List<Measurement> measure(int bytes, int turns) throws IOException, InterruptedException {
        String script = Baselines.source("ping_pong.py", folder);
        Path baselines = Baselines.mpiLoops(mpi, folder);
        // Run as a module, mpi4py ends the job when a rank fails.
        List<String> program = List.of(
                python, "-m", "mpi4py", script, baselines.toString(), Integer.toString(turns), Integer.toString(bytes));
        String output = Jobs.succeed(Jobs.mpiexecOfOther(mpi, 2, program)).output();
        List<String> lines =
                output.lines().filter(line -> line.matches("[\\d.]+ [\\d.]+")).toList();
        if (lines.size() != turns) {
            throw new IOException(script + " did not print " + turns + " turns:\n" + output);
        }
        double[] inC = column(lines, 0);
        return List.of(
                Measurement.of(NAME, bytes, "C", inC, inC, null),
                Measurement.of(NAME, bytes, "mpi4py", column(lines, 1), inC, null));
    }

    private static double[] column(List<String> lines, int index) {
        return lines.stream()
                .mapToDouble(line -> Double.parseDouble(line.split(" ", 2)[index]))
                .toArray();
    }
}
