package io.github.panampi.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackagesTest {
    /** A type of the project, or the package statement, which comes first. */
    private static final Pattern MENTION = Pattern.compile("(?<!\")io\\.github\\.panampi\\.([a-z.]+)(?:;|\\.[A-Z])");

    /** An exported package and its hidden half are one unit: its factories make the classes that implement it. */
    private static final Map<String, String> HIDDEN_HALVES =
            Map.of("lifecycle.memory", "memory", "lifecycle.tools", "tool");

    @Test
    void noPackageDependsOnItselfThroughOthers() throws IOException {
        Map<String, Set<String>> uses = new HashMap<>();
        for (Path source : sources()) {
            List<String> named = MENTION.matcher(Files.readString(source).replaceAll("(?s)/\\*.*?\\*/", ""))
                    .results()
                    .map(match -> HIDDEN_HALVES.getOrDefault(match.group(1), match.group(1)))
                    .distinct()
                    .toList();
            named.stream()
                    .skip(1)
                    .forEach(other -> uses.computeIfAbsent(named.getFirst(), _ -> new HashSet<>())
                            .add(other));
        }
        assertThat(uses.get("mpi")).contains("lifecycle", "raw.neutral");
        assertThat(uses.keySet())
                .filteredOn(name -> reachedFrom(name, uses).contains(name))
                .isEmpty();
    }

    private static List<Path> sources() throws IOException {
        try (Stream<Path> roots = Files.find(Project.root(), 5, (path, _) -> path.endsWith("src/main/java"))) {
            List<Path> sources = new ArrayList<>();
            for (Path root : roots.map(folder -> folder.resolve("io"))
                    .filter(Files::isDirectory)
                    .toList()) {
                try (Stream<Path> files = Files.walk(root)) {
                    files.filter(file -> file.toString().endsWith(".java")).forEach(sources::add);
                }
            }
            return sources;
        }
    }

    private static Set<String> reachedFrom(String start, Map<String, Set<String>> uses) {
        Set<String> reached = new HashSet<>();
        for (Deque<String> open = new ArrayDeque<>(List.of(start)); !open.isEmpty(); ) {
            uses.getOrDefault(open.pop(), Set.of()).stream()
                    .filter(reached::add)
                    .forEach(open::push);
        }
        return reached;
    }
}
