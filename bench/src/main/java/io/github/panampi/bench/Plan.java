package io.github.panampi.bench;

import io.github.panampi.bench.suite.Growth;
import io.github.panampi.bench.suite.HeapOverJni;
import io.github.panampi.bench.suite.Suite;
import io.github.panampi.launch.Installation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which benchmarks one run has, at which sizes, and how far it has come. */
final class Plan {
    private static final String GROWTH = "Growth";
    private static final List<String> NAMES = Stream.concat(
                    Suite.ENTRIES.stream().map(Suite.Entry::name),
                    Stream.of(SeparateJobs.NAME, Mpi4py.NAME, Shuffle.NAME, StartUp.NAME, GROWTH))
            .toList();

    /** The names, for the command's help. */
    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return NAMES.iterator();
        }
    }

    record Run(String name, int bytes) {}

    private final Set<String> chosen = new LinkedHashSet<>();
    private final List<String> omissions = new ArrayList<>();
    private final List<Integer> sizes;
    private final boolean named;
    private final boolean quick;
    private int begun;

    /** Without names it takes all that can run. A benchmark that is named and cannot run is an error. */
    Plan(Installation mpi, List<String> names, List<Integer> sizes, boolean quick, boolean hasMpiJar, String python)
            throws IOException, InterruptedException {
        if (sizes.stream().anyMatch(size -> size <= 0 || size % Double.BYTES != 0 || size > 256 << 20)) {
            throw new IllegalArgumentException("--bytes takes multiples of 8 up to 256 MiB, not " + sizes);
        }
        this.sizes = sizes;
        this.named = !names.isEmpty();
        this.quick = quick;
        (named ? names : NAMES).forEach(name -> chosen.add(spelled(name)));
        for (Suite.Entry entry : Suite.ENTRIES) {
            if (entry.job() != Suite.Job.MPI && mpi.shmem().isEmpty()) {
                omit(entry.name(), "needs OpenSHMEM, which this library does not have");
            }
        }
        if (!hasMpiJar) {
            omit(HeapOverJni.class.getSimpleName(), "needs Open MPI's mpi.jar: name it with --mpi-jar");
        }
        if (System.getProperty(StartUp.COMMAND) == null) {
            for (String name : List.of(SeparateJobs.NAME, StartUp.NAME)) {
                omit(name, "needs the panampi command: run it through scripts/bench");
            }
        }
        Optional<String> obstacle = has(Mpi4py.NAME) ? Mpi4py.obstacle(mpi, python) : Optional.empty();
        obstacle.ifPresent(reason -> omit(Mpi4py.NAME, reason));
    }

    private static String spelled(String name) {
        return NAMES.stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("There is no benchmark '" + name + "'. Choose from " + NAMES));
    }

    private void omit(String name, String reason) {
        if (chosen.remove(name)) {
            if (named) {
                throw new IllegalArgumentException(name + " " + reason);
            }
            omissions.add("Left out: " + name + " " + reason + ".");
        }
    }

    List<String> omissions() {
        return omissions;
    }

    boolean has(String name) {
        return chosen.contains(name);
    }

    boolean hasRatios() {
        return !chosen.equals(Set.of(GROWTH));
    }

    /** Returns the runs of each job of the Java suite. */
    Collection<List<Run>> suiteJobs() {
        Map<Suite.Job, List<Run>> jobs = new EnumMap<>(Suite.Job.class);
        for (Suite.Entry entry : Suite.ENTRIES) {
            for (int size : sizes(entry.name(), quick ? entry.quickSizes() : entry.sizes())) {
                jobs.computeIfAbsent(entry.job(), _ -> new ArrayList<>()).add(new Run(entry.name(), size));
            }
        }
        return jobs.values();
    }

    List<Integer> separateSizes() {
        return sizes(SeparateJobs.NAME, List.of(1 << 20));
    }

    List<Integer> mpi4pySizes() {
        return sizes(Mpi4py.NAME, quick ? Suite.SOME_SIZES : Suite.ALL_SIZES);
    }

    List<Growth.Work> growth() {
        if (!has(GROWTH)) {
            return List.of();
        }
        return quick ? List.of(Growth.Work.HEAP_MESSAGE, Growth.Work.REQUESTS) : List.of(Growth.Work.values());
    }

    private List<Integer> sizes(String name, List<Integer> usual) {
        if (!has(name)) {
            return List.of();
        }
        return sizes.isEmpty() || usual.contains(0) ? usual : sizes;
    }

    /** Counts one more step, and returns the progress as in "3/40". */
    String next() {
        int steps = suiteJobs().stream().mapToInt(List::size).sum()
                + separateSizes().size()
                + mpi4pySizes().size()
                + (has(Shuffle.NAME) ? 1 : 0)
                + (has(StartUp.NAME) ? 1 : 0)
                + growth().size();
        begun++;
        return begun + "/" + steps;
    }
}
