package io.github.panampi.bench.harness;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Refuses the modes of JMH that ranks cannot run together. */
final class Modes {
    private Modes() {}

    /** Throws if the options, or else the benchmarks that they select, ask for a mode other than single shots. */
    static void requireSingleShots(Options options) {
        if (!options.getBenchModes().isEmpty()) {
            require("The options ask", options.getBenchModes());
            return;
        }
        var silent = OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT);
        for (BenchmarkListEntry entry :
                BenchmarkList.defaultList().find(silent, options.getIncludes(), options.getExcludes())) {
            // JMH lists a benchmark that names no mode under this one.
            if (entry.getMode() != Mode.Throughput || namesAMode(entry)) {
                require(entry.getUsername() + " asks", List.of(entry.getMode()));
            }
        }
    }

    private static void require(String whoAsks, Collection<Mode> modes) {
        for (Mode mode : modes) {
            if (mode != Mode.SingleShotTime) {
                throw new IllegalArgumentException(whoAsks + " for the mode " + mode + ", which calls a benchmark until"
                        + " time is up. Ranks would make different numbers of calls and wait for each other for ever:"
                        + " use Mode.SingleShotTime, with a batch size.");
            }
        }
    }

    private static boolean namesAMode(BenchmarkListEntry entry) {
        Class<?> type = load(entry.getUserClassQName());
        String name = entry.getUsername().substring(entry.getUsername().lastIndexOf('.') + 1);
        return type.isAnnotationPresent(BenchmarkMode.class)
                || Arrays.stream(type.getMethods())
                        .anyMatch((Method method) ->
                                method.getName().equals(name) && method.isAnnotationPresent(BenchmarkMode.class));
    }

    /** Loads a class by its name in source code, in which a dot may also stand before a nested class. */
    private static Class<?> load(String name) {
        try {
            return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
        } catch (ClassNotFoundException e) {
            int dot = name.lastIndexOf('.');
            if (dot < 0) {
                throw new IllegalArgumentException("JMH lists a benchmark whose class is missing: " + name, e);
            }
            return load(name.substring(0, dot) + "$" + name.substring(dot + 1));
        }
    }
}
