package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Comparisons;
import io.github.panampi.bench.harness.Measurement;
import io.github.panampi.bench.report.Results;
import io.github.panampi.bench.report.Table;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.shmem.Shmem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpi.Panampi;
import org.openjdk.jmh.runner.RunnerException;

/** The benchmarks and their sizes, and the program that each of the two ranks runs. */
public final class Suite {
    /** The property that names the compiled C baselines. */
    public static final String BASELINES = "panampi.bench.baselines";

    /** The property that names another {@code mpi.jar}, for {@link CompatPingPong}. */
    public static final String OTHER_JAR = "panampi.bench.mpiJar";

    static final int TAG = 1;

    private static final int KIB = 1 << 10;
    private static final int MIB = 1 << 20;
    private static final List<Integer> ALL_SIZES = List.of(8, 128, KIB, 8 * KIB, 64 * KIB, MIB, 16 * MIB);
    private static final List<Integer> ENDS = List.of(8, MIB);
    private static final List<Integer> UNSIZED = List.of(0);

    /** What a benchmark needs to have open. A process opens OpenSHMEM only once, so each of these is a job. */
    public enum Job {
        /** MPI alone. */
        MPI,
        /** OpenSHMEM too, with every call going through the library. */
        SHMEM,
        /** OpenSHMEM too, with its same-host path. */
        SHMEM_SAME_HOST
    }

    /**
     * One benchmark of the suite.
     *
     * @param type its class
     * @param sizes the sizes of a full run
     * @param quickSizes those of a quick run
     * @param job the job that it runs in
     */
    public record Entry(Class<? extends Comparison> type, List<Integer> sizes, List<Integer> quickSizes, Job job) {
        Entry(Class<? extends Comparison> type, List<Integer> sizes, List<Integer> quickSizes) {
            this(type, sizes, quickSizes, Job.MPI);
        }

        /** Returns the name by which it is chosen and reported. */
        public String name() {
            return type.getSimpleName();
        }
    }

    /** The benchmarks, in the order of the report. */
    public static final List<Entry> ENTRIES = List.of(
            new Entry(PingPong.class, ALL_SIZES, List.of(8, KIB, 64 * KIB, MIB)),
            new Entry(CompatPingPong.class, ALL_SIZES, List.of(8, KIB, 64 * KIB, MIB)),
            new Entry(Stream.class, ALL_SIZES, ENDS),
            new Entry(AllReduce.class, List.of(8, KIB, 64 * KIB, MIB), ENDS),
            new Entry(Broadcast.class, List.of(8, KIB, 64 * KIB, MIB), ENDS),
            new Entry(AllToAll.class, List.of(8, KIB, 64 * KIB, MIB), ENDS),
            new Entry(HeatStep.class, UNSIZED, UNSIZED),
            new Entry(CallCost.class, UNSIZED, UNSIZED),
            new Entry(ShmemPut.class, UNSIZED, UNSIZED, Job.SHMEM),
            new Entry(ShmemFetchAdd.class, UNSIZED, UNSIZED, Job.SHMEM),
            new Entry(ShmemGet.class, UNSIZED, UNSIZED, Job.SHMEM_SAME_HOST));

    private Suite() {}

    /** Takes the file to add the results to, the number of rounds, and a name and a size for each run of one job. */
    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Job job = named(args[2]).job;
        if (job == Job.MPI) {
            OtherBinding.start();
        }
        Mpi.run(mpi -> {
            if (job == Job.MPI) {
                Panampi.join(mpi);
                measure(mpi, args);
            } else {
                try (Shmem _ = ShmemComparison.open(job == Job.SHMEM_SAME_HOST)) {
                    measure(mpi, args);
                }
            }
        });
        OtherBinding.finish();
    }

    private static void measure(Mpi mpi, String[] args) throws IOException, RunnerException {
        boolean reporting = mpi.world().rank() == 0;
        List<Measurement> measurements = new ArrayList<>();
        for (int i = 2; i < args.length; i += 2) {
            List<Measurement> more =
                    Comparisons.run(mpi, named(args[i]).type, Long.parseLong(args[i + 1]), Integer.parseInt(args[1]));
            measurements.addAll(more);
            if (reporting) {
                System.out.print(Table.rows(i / 2 + "/" + (args.length / 2 - 1), more));
            }
        }
        if (reporting) {
            Path file = Path.of(args[0]);
            if (Files.exists(file)) {
                measurements.addAll(0, Results.read(file).measurements());
            }
            Results.of(mpi.library().name(), measurements).write(file);
        }
    }

    /** Returns the benchmark of a name. */
    public static Entry named(String name) {
        return ENTRIES.stream()
                .filter(entry -> entry.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no benchmark '" + name + "'. Choose from "
                        + ENTRIES.stream().map(Entry::name).toList()));
    }
}
