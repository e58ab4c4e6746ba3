package io.github.panampi.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/** No package of a hand-written jar depends on itself by way of another. */
class PackagesTest {
    private static final String ROOT = "io.github.panampi.";

    /** A sealed type or a static factory has to name its implementation, which must not be exported with it. */
    private static final Map<String, String> IMPLEMENTS =
            Map.of(ROOT + "lifecycle.memory", ROOT + "memory", ROOT + "lifecycle.tools", ROOT + "tool");

    /** The modules that have no snapshot of their API. */
    private static final List<String> OTHER_MODULES =
            List.of("samples", "tools/checker", "tools/cli", "tools/generator", "tools/launch", "tools/profiler");

    private static final Pattern USE = Pattern.compile("(?m)^\\s+(\\S+)\\s+-> (\\S+)");

    @Test
    void packagesHaveNoCycles() {
        Map<String, Set<String>> uses = new HashMap<>();
        for (Artifact artifact : Artifact.ALL) {
            // Each of the old APIs is one package.
            if (!artifact.generated() && !artifact.name().startsWith("compat-")) {
                read(artifact.folder(), uses);
            }
        }
        OTHER_MODULES.forEach(folder -> read(folder, uses));

        assertThat(uses.get(ROOT + "mpi")).contains(ROOT + "lifecycle", ROOT + "memory");
        assertThat(uses.get(ROOT + "mpi.internal.p2p")).contains(ROOT + "mpi.internal.core");
        assertThat(uses.get(ROOT + "shmem.internal.rma")).contains(ROOT + "shmem.internal.heap");
        assertThat(inCycles(uses)).isEmpty();
    }

    @Test
    void aCycleIsFoundThroughSeveralPackages() {
        Map<String, Set<String>> uses =
                Map.of("a", Set.of("b"), "b", Set.of("c"), "c", Set.of("a", "d"), "e", Set.of("a"));

        assertThat(inCycles(uses)).containsExactly("a", "b", "c");
    }

    private static void read(String folder, Map<String, Set<String>> uses) {
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        // Its classes, since jdeps would want every module that the jar requires.
        String classes =
                Artifact.ROOT.resolve(folder).resolve("target/classes/io").toString();
        assertThat(ToolProvider.findFirst("jdeps").orElseThrow().run(out, out, "-verbose:package", classes))
                .as(text::toString)
                .isZero();
        USE.matcher(text.toString()).results().forEach(use -> {
            String from = IMPLEMENTS.getOrDefault(use.group(1), use.group(1));
            String to = IMPLEMENTS.getOrDefault(use.group(2), use.group(2));
            // The chapters of a binding implement its public types, and must have no cycle among themselves.
            boolean implementing = from.startsWith(to + ".internal.");
            if (!from.equals(to) && !implementing) {
                uses.computeIfAbsent(from, _ -> new HashSet<>()).add(to);
            }
        });
    }

    private static List<String> inCycles(Map<String, Set<String>> uses) {
        return uses.keySet().stream()
                .filter(name -> reach(name, uses, new HashSet<>()).contains(name))
                .sorted()
                .toList();
    }

    private static Set<String> reach(String from, Map<String, Set<String>> uses, Set<String> reached) {
        for (String next : uses.getOrDefault(from, Set.of())) {
            if (reached.add(next)) {
                reach(next, uses, reached);
            }
        }
        return reached;
    }
}
