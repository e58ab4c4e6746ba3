package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Comparisons;
import io.github.panampi.bench.harness.Measurement;
import io.github.panampi.bench.report.Results;
import io.github.panampi.bench.report.Table;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.shmem.Shmem;
import java.io.IOException;
import java.nio.file.Path;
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

    /** The message sizes of a full run. */
    public static final List<Integer> ALL_SIZES = List.of(8, 128, KIB, 8 * KIB, 64 * KIB, MIB, 16 * MIB);

    /** Those of a quick run. */
    public static final List<Integer> SOME_SIZES = List.of(8, KIB, 64 * KIB, MIB);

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
            new Entry(PingPong.class, ALL_SIZES, SOME_SIZES),
            new Entry(Floor.class, List.of(8, KIB), List.of(KIB)),
            new Entry(CompatPingPong.class, ALL_SIZES, SOME_SIZES),
            new Entry(HeapOverJni.class, List.of(64 * KIB, 256 * KIB, MIB, 16 * MIB), List.of(64 * KIB, MIB)),
            new Entry(Stream.class, ALL_SIZES, SOME_SIZES),
            new Entry(Exchange.class, SOME_SIZES, ENDS),
            new Entry(SendRecv.class, SOME_SIZES, ENDS),
            new Entry(Records.class, UNSIZED, UNSIZED),
            new Entry(Column.class, UNSIZED, UNSIZED),
            new Entry(AllReduce.class, SOME_SIZES, ENDS),
            new Entry(AllReduceByFunction.class, ENDS, ENDS),
            new Entry(Broadcast.class, SOME_SIZES, ENDS),
            new Entry(AllToAll.class, SOME_SIZES, ENDS),
            new Entry(ManyPieces.class, List.of(80, 8000, 80_000), List.of(8000)),
            new Entry(Halo.class, UNSIZED, UNSIZED),
            new Entry(PeriodicHalo.class, UNSIZED, UNSIZED),
            new Entry(WindowPut.class, SOME_SIZES, ENDS),
            new Entry(WindowGet.class, SOME_SIZES, ENDS),
            new Entry(SharedWindowPut.class, List.of(8), List.of(8)),
            new Entry(SharedWindowGet.class, List.of(8), List.of(8)),
            new Entry(HeatStep.class, UNSIZED, UNSIZED),
            new Entry(Ghosts.class, List.of(8, KIB, 8 * KIB, 64 * KIB, 512 * KIB), List.of(KIB, 64 * KIB)),
            new Entry(CallCost.class, UNSIZED, UNSIZED),
            new Entry(ShmemPut.class, UNSIZED, UNSIZED, Job.SHMEM),
            new Entry(ShmemFetchAdd.class, UNSIZED, UNSIZED, Job.SHMEM),
            new Entry(ShmemGet.class, UNSIZED, UNSIZED, Job.SHMEM_SAME_HOST));

    private Suite() {}

    /** Takes the file to add the results to, the number of rounds, and for each run of one job a name, a size and the progress to show. */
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
        Traffic.belongTo(mpi.world());
        for (int i = 2; i < args.length; i += 3) {
            Class<? extends Comparison> type = named(args[i]).type;
            // The libraries search their queues for each piece, so that one round can take a second.
            int rounds = Math.min(Integer.parseInt(args[1]), type == ManyPieces.class ? 40 : Integer.MAX_VALUE);
            List<Measurement> more = Comparisons.run(mpi, type, Long.parseLong(args[i + 1]), rounds);
            if (mpi.world().rank() == 0) {
                System.out.print(Table.rows(args[i + 2], more));
                Results.add(Path.of(args[0]), more, List.of());
            }
        }
    }

    private static Entry named(String name) {
        return ENTRIES.stream()
                .filter(entry -> entry.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
