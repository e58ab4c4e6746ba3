package io.github.panampi.tests.support;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** What makes the tests' JVMs cheaper than a user's. {@link Job#asShipped} goes without the cache and the agent. */
final class Shortcuts {
    /** Most jobs live for a second or two, so the optimizing compiler only slows them down. */
    static final String FIRST_COMPILER = "-XX:TieredStopAtLevel=1";

    /** A short program ends before most of what its start would compile has paid off. */
    static final String LATE_COMPILING = "-XX:CompileThresholdScaling=4";

    /** The one that 'panampi run' gives a rank, and under which arrays are pinned. */
    static final String COLLECTOR = "-XX:+UseG1GC";

    /** A small young generation is used over and over, which spares a rank most of its page faults. */
    private static final String SMALL_EDEN = "-Xmn16m";

    private static final String ON_RANKS_OPTIONS = "panampi.test.jvmOptions";

    private static boolean prepared;
    private static Path agent;
    private static Path cache;

    private Shortcuts() {}

    /** Builds what the jobs of this JVM need, and passes it on to those of {@code @OnRanks}. */
    static void prepare() {
        if (prepared) {
            return;
        }
        prepared = true;
        List<String> options = new ArrayList<>(List.of(FIRST_COMPILER, COLLECTOR, SMALL_EDEN));
        if (Matrix.mpi().contains(Library.MPICH4) && Library.MPICH4.isInstalled()) {
            agent = Gcc.sharedObject("support/mpich4_sleeps.c");
        }
        // Making the cache takes longer than it saves a few chosen tests.
        if (System.getProperty("test") == null && Matrix.any().isInstalled()) {
            cache = AotCache.prepare();
        }
        options.addAll(options(true, Shortcuts::withoutCheckout));
        System.getProperties().putIfAbsent(ON_RANKS_OPTIONS, String.join(" ", options));
    }

    /** Returns the JVM options for a rank in any working directory. */
    static List<String> options(boolean cached) {
        return options(cached, UnaryOperator.identity());
    }

    /** The options of {@code @OnRanks} cannot hold a space, as the checkout's path may. Its ranks start where we are. */
    static Path withoutCheckout(Path file) {
        return Path.of("").toAbsolutePath().relativize(file);
    }

    private static List<String> options(boolean cached, UnaryOperator<Path> spelling) {
        List<String> options = new ArrayList<>();
        if (agent != null) {
            options.add("-agentpath:" + spelling.apply(agent));
        }
        if (cached && cache != null) {
            options.addAll(AotCache.optionsFor(spelling.apply(cache)));
        }
        return options;
    }
}
