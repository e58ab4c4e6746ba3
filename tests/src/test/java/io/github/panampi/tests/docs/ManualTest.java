package io.github.panampi.tests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.lifecycle.settings.Setting;
import io.github.panampi.tests.support.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual against the checkout. docs/contributing.md tells a writer what is asked. */
class ManualTest {
    private static final Path ROOT = Project.root();
    private static final Pattern COMMENT = Pattern.compile("(?s)/\\*\\*.*?\\*/");
    private static final Pattern NAME = Pattern.compile("\\b[A-Z]\\w*");
    private static final Pattern SETTING = Pattern.compile("(?:(?<=[\"']|-D)panampi\\.[a-z]|PANAMPI_)[\\w.]*\\w");
    private static final Pattern LISTED_SETTING = Pattern.compile("(?<=`)(?:panampi\\.|PANAMPI_)[\\w.]+\\*?(?=`)");

    private static List<Path> tested;

    /** Finds the test classes, and the files of the tests and samples that they name, directly or through others. */
    @BeforeAll
    static void findTestedSources() {
        List<Path> unnamed = new ArrayList<>(Stream.of("samples", "tests", "tests/compat-mpj", "tests/compat-openmpi")
                .flatMap(module -> walk(ROOT.resolve(module).resolve("src")))
                .filter(file -> file.toString().endsWith(".java"))
                .toList());
        tested = new ArrayList<>(
                unnamed.stream().filter(file -> nameOf(file).endsWith("Test")).toList());
        unnamed.removeAll(tested);
        for (int next = 0; next < tested.size(); next++) {
            String code = COMMENT.matcher(read(tested.get(next))).replaceAll("");
            Set<String> names =
                    NAME.matcher(code).results().map(MatchResult::group).collect(Collectors.toSet());
            unnamed.stream().filter(file -> names.contains(nameOf(file))).forEach(tested::add);
            unnamed.removeIf(file -> names.contains(nameOf(file)));
        }
    }

    static Stream<Page> pages() {
        return Stream.concat(list(ROOT), list(ROOT.resolve("docs")))
                .filter(file -> file.toString().endsWith(".md"))
                .map(file -> new Page(file, read(file)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pages")
    void everyBlockOfJavaIsAnExcerptOfCodeThatTheTestsRun(Page page) {
        for (Excerpt excerpt : page.excerpts()) {
            List<Path> sources = tested.stream()
                    .filter(file -> file.endsWith(excerpt.source()))
                    .toList();
            assertThat(sources)
                    .as(
                            "the tested files that \"```java %s\" names, in %s above%n%s",
                            excerpt.source(), page, excerpt.code())
                    .hasSize(1);
            assertThat(excerpt.isIn(read(sources.getFirst())))
                    .withFailMessage(
                            "%s quotes lines that %s does not have:%n%s", page, sources.getFirst(), excerpt.code())
                    .isTrue();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pages")
    void everyLinkLeadsToAFileAndAHeading(Page page) {
        for (String link : page.links()) {
            String[] parts = link.split("#", -1);
            Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
            assertThat(target).as("%s in %s", link, page).exists();
            if (parts.length > 1) {
                assertThat(new Page(target, read(target)).anchors())
                        .as("%s in %s", link, page)
                        .contains(parts[1]);
            }
        }
    }

    @Test
    void theReadmeLinksEveryPage() {
        Path readme = ROOT.resolve("README.md");
        assertThat(new Page(readme, read(readme)).links().stream().map(ROOT::resolve))
                .containsAll(pages().map(Page::file)
                        .filter(file -> !file.equals(readme))
                        .toList());
    }

    @Test
    void theSettingsPageListsEveryPropertyAndVariableOfOurs() {
        List<String> listed = LISTED_SETTING
                .matcher(read(ROOT.resolve("docs/settings.md")))
                .results()
                .map(MatchResult::group)
                .toList();
        Set<String> used = shippedSources()
                .flatMap(file -> SETTING.matcher(read(file)).results())
                .map(MatchResult::group)
                .collect(Collectors.toSet());
        assertThat(used).contains("panampi.threads", "PANAMPI_LIBRARY", "PANAMPI_NO_BUILD");
        assertThat(used.stream().filter(name -> listed.stream().noneMatch(entry -> covers(entry, name))))
                .as("the settings that docs/settings.md lacks")
                .isEmpty();
    }

    @Test
    void theSettingsPageShowsTheTableOfTheCode() {
        String page = read(ROOT.resolve("docs/settings.md")).replace("`", "");
        for (Setting setting : Setting.values()) {
            assertThat(page)
                    .contains("| %s=%s | %s | %s |"
                            .formatted(setting.variable(), setting.value(), setting.condition(), setting.reason()));
        }
    }

    /** An entry that ends in a star stands for a family of names that users do not set. */
    private static boolean covers(String entry, String name) {
        return entry.endsWith("*") ? name.startsWith(entry.replace("*", "")) : name.equals(entry);
    }

    /** Returns the scripts, and the hand-written code of every module. */
    private static Stream<Path> shippedSources() {
        Stream<Path> code = list(ROOT)
                .filter(folder -> folder.getFileName().toString().matches("bench|bindings|lifecycle|shmem|tools"))
                .flatMap(folder -> walk(folder, 3))
                .filter(folder -> folder.endsWith("src/main"))
                .flatMap(ManualTest::walk)
                .filter(file -> file.toString().matches(".*\\.(java|bash)"));
        return Stream.concat(code, walk(ROOT.resolve("scripts")).filter(Files::isRegularFile));
    }

    @Test
    void anExcerptMayLoseIndentationAndMarkedLinesButNothingElse() {
        String source = "    if (a) {\n        b();\n        c();\n    }\n";
        assertThat(List.of("b();\nc();\n", "if (a) {\n    b();\n    // ...\n}\n"))
                .allMatch(code -> excerptOf(code).isIn(source));
        assertThat(List.of("b(1);\n", "b()\n", "if (a) {\n    c();\n", "if (a) {\nb();\n", "c();\n// ...\nb();\n"))
                .noneMatch(code -> excerptOf(code).isIn(source));
    }

    private static Excerpt excerptOf(String code) {
        return new Page(ROOT, "Text\n\n```java A.java\n" + code + "```\n")
                .excerpts()
                .getFirst();
    }

    private static String nameOf(Path source) {
        return source.getFileName().toString().replace(".java", "");
    }

    private static Stream<Path> list(Path folder) {
        return walk(folder, 1);
    }

    private static Stream<Path> walk(Path folder) {
        return walk(folder, Integer.MAX_VALUE);
    }

    private static Stream<Path> walk(Path folder, int depth) {
        try (Stream<Path> files = Files.walk(folder, depth)) {
            return files.skip(1).sorted().toList().stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
