package io.github.panampi.bench;

import io.github.panampi.bench.harness.Measurement;
import io.github.panampi.bench.suite.ShuffledRows;
import io.github.panampi.launch.Installation;
import io.github.panampi.launch.JavaJob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A shuffle of small rows, against Java serialization and mpi4py. A Java job and a Python job take turns. */
record Shuffle(Installation mpi, String python, Path folder, List<String> jvmOptions) {
    static final String NAME = "Shuffle";

    private static final String ROWS = "100000";
    /** A rival's name and its median nanoseconds in one job. */
    private static final Pattern RESULT = Pattern.compile("(?m)^time of (.+): (\\d+)$");

    List<Measurement> measure(int turns) throws IOException, InterruptedException {
        List<ProcessBuilder> jobs = new ArrayList<>();
        jobs.add(new JavaJob(mpi, 2)
                .jvmOptions(jvmOptions)
                .main(System.getProperty("java.class.path"), ShuffledRows.class.getName(), List.of(ROWS))
                .processBuilder());
        Optional<String> obstacle = Mpi4py.obstacle(mpi, python);
        if (obstacle.isPresent()) {
            System.out.println("Left out of " + NAME + ": mpi4py " + obstacle.get() + ".");
        } else {
            jobs.add(Jobs.mpiexecOfOther(
                    mpi, 2, List.of(python, "-m", "mpi4py", Baselines.source("shuffle.py", folder), ROWS)));
        }
        Map<String, double[]> nanos = new LinkedHashMap<>();
        for (int turn = 0; turn < turns; turn++) {
            for (ProcessBuilder job : jobs) {
                String output = Jobs.succeed(job).output();
                var results = RESULT.matcher(output).results().toList();
                if (results.isEmpty()) {
                    throw new IOException(String.join(" ", job.command()) + " printed no time:\n" + output);
                }
                for (var result : results) {
                    nanos.computeIfAbsent(result.group(1), _ -> new double[turns])[turn] =
                            Double.parseDouble(result.group(2));
                }
            }
        }
        double[] baseline = nanos.values().iterator().next();
        return nanos.entrySet().stream()
                .map(rival -> Measurement.of(NAME, 0, rival.getKey(), rival.getValue(), baseline, null))
                .toList();
    }
}
