package io.github.panampi.tests.comms;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.mpi.Mpi;
import io.github.panampi.raw.neutral.Calls;
import io.github.panampi.tests.support.Project;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds docs/coverage.md against the generated bindings, the public API and the typed sources. */
class CoverageTest {
    private static final Pattern CODE = Pattern.compile("`([^`]+)`");
    private static final Pattern NATIVE_CALL = Pattern.compile("\\b(MPI_\\w+?)(?:_c)?(?:\\.|::)call\\b");
    private static final Pattern ALL_FORMS = Pattern.compile("\\bForms\\.MPI_(\\w+)");
    private static final List<String> PACKAGES = List.of("io.github.panampi.mpi.", "io.github.panampi.memory.");

    private static List<String> functions;
    private static List<Row> rows;
    private static Set<String> called;

    private record Row(List<String> patterns, List<String> methods, String reason) {
        static Row parse(String line) {
            String[] cells = line.split("\\|", -1);
            return new Row(
                    matches(CODE, cells[1]).toList(), matches(CODE, cells[2]).toList(), cells[3].strip());
        }

        /** A function that another row names in full is not this one's, whatever its stars match. */
        List<String> covered() {
            return patterns.stream()
                    .flatMap(CoverageTest::expand)
                    .filter(name ->
                            patterns.contains(name) || rows.stream().noneMatch(row -> row.patterns.contains(name)))
                    .toList();
        }
    }

    @BeforeAll
    static void read() throws IOException {
        Set<String> all =
                Stream.of(Calls.class.getClasses()).map(Class::getSimpleName).collect(Collectors.toSet());
        functions = all.stream()
                .filter(name -> name.startsWith("MPI_"))
                .filter(name -> !(name.endsWith("_c") && all.contains(name.substring(0, name.length() - 2))))
                .toList();
        rows = Files.readAllLines(Project.root().resolve("docs/coverage.md")).stream()
                .filter(line -> line.startsWith("| `MPI_"))
                .map(Row::parse)
                .toList();
        called = new HashSet<>();
        try (Stream<Path> files = Files.walk(Project.root().resolve("bindings/mpi/src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String code = Files.readString(file).replaceAll("(?s)/\\*.*?\\*/", "");
                matches(NATIVE_CALL, code).forEach(called::add);
                matches(ALL_FORMS, code)
                        .forEach(name -> called.addAll(List.of(
                                "MPI_" + name, "MPI_I" + name.toLowerCase(Locale.ROOT), "MPI_" + name + "_init")));
            }
        }
    }

    @Test
    void everyFunctionOfTheBindingsIsInExactlyOneRow() {
        assertThat(functions).contains("MPI_Send");
        List<String> covered =
                rows.stream().flatMap(row -> row.covered().stream()).toList();
        assertThat(functions.stream().filter(name -> Collections.frequency(covered, name) != 1))
                .as("the functions with no row in docs/coverage.md, or with several")
                .isEmpty();
    }

    @Test
    void everyNameInTheTableIsAFunction() {
        assertThat(rows.stream()
                        .flatMap(row -> row.patterns.stream())
                        .filter(name -> expand(name).findAny().isEmpty()))
                .isEmpty();
    }

    @Test
    void everyNamedMethodIsPublic() {
        assertThat(rows.stream().flatMap(row -> row.methods.stream()).filter(name -> !isPublic(name)))
                .isEmpty();
    }

    @Test
    void aRowWithNoReasonNamesAMethodAndItsFunctionIsCalled() {
        List<Row> plain = rows.stream().filter(row -> row.reason.isEmpty()).toList();
        assertThat(plain).noneMatch(row -> row.methods.isEmpty());
        assertThat(plain.stream().flatMap(row -> row.covered().stream()).filter(name -> !called.contains(name)))
                .isEmpty();
    }

    @Test
    void noFunctionThatTheTypedApiCallsIsListedAsRawOnly() {
        assertThat(rows.stream()
                        .filter(row -> row.methods.isEmpty())
                        .flatMap(row -> row.covered().stream())
                        .filter(called::contains))
                .as("the functions that need a row with their method in docs/coverage.md")
                .isEmpty();
    }

    private static Stream<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1));
    }

    private static Stream<String> expand(String pattern) {
        return functions.stream()
                .filter(Pattern.compile(pattern.replace("*", "\\w+")).asMatchPredicate());
    }

    /** Takes a name such as "Window.Epoch.close". */
    private static boolean isPublic(String name) {
        int dot = name.lastIndexOf('.');
        return PACKAGES.stream()
                .map(prefix -> Class.forName(
                        Mpi.class.getModule(), prefix + name.substring(0, dot).replace('.', '$')))
                .filter(type -> type != null && Modifier.isPublic(type.getModifiers()))
                .flatMap(type -> Stream.of(type.getMethods()))
                .map(Method::getName)
                .anyMatch(name.substring(dot + 1)::equals);
    }
}
