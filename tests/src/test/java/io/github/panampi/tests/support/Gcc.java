package io.github.panampi.tests.support;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Builds the C fixtures of {@code tests/src/test/c}, each once. A source may also be an absolute path. */
public final class Gcc {
    private static final Map<List<String>, Path> BUILT = new ConcurrentHashMap<>();

    private Gcc() {}

    /** Builds a shared object that needs no MPI. */
    public static Path sharedObject(String source, String... flags) {
        return build(source, "libfixture.so", Stream.concat(Stream.of("-shared", "-fPIC"), Stream.of(flags)));
    }

    /** Builds a shared object against a library. For OpenSHMEM, pass its file among the flags. */
    public static Path sharedObject(String source, Library library, String... flags) {
        return sharedObject(source, against(library, flags).toArray(String[]::new));
    }

    /** Builds an executable against a library. */
    public static Path executable(String source, Library library, String... flags) {
        return build(source, "fixture", against(library, flags));
    }

    private static Stream<String> against(Library library, String... flags) {
        return Stream.of(library.compileFlags(), List.of(flags), library.linkFlags())
                .flatMap(List::stream);
    }

    private static Path build(String source, String name, Stream<String> flags) {
        Path file = Project.root().resolve("tests/src/test/c").resolve(source);
        List<String> command = Stream.concat(Stream.of("gcc", "-O1", "-Wall", "-pthread", file.toString()), flags)
                .toList();
        return BUILT.computeIfAbsent(command, _ -> {
            Path output = Project.newFolder("gcc").resolve(name);
            List<String> whole = new ArrayList<>(command);
            whole.addAll(List.of("-o", output.toString()));
            Job.command(whole).run().assertStatus(0);
            return output;
        });
    }
}
