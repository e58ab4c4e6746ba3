package io.github.panampi.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.Test;

/** The public API is what the files in {@code tests/api} say, is documented, and names nothing internal. */
class ApiTest {
    private static final List<Surface> SURFACES =
            Artifact.ALL.stream().map(Surface::new).toList();

    private static final List<Surface> HAND_WRITTEN =
            SURFACES.stream().filter(surface -> !surface.artifact().generated()).toList();

    private static final Pattern OWN_TYPE = Pattern.compile("(?<![\\w.])(io\\.github\\.panampi|mpi)\\.[\\w.$]*\\w");

    @Test
    void theApiEqualsItsSnapshot() throws IOException {
        List<String> differences = new ArrayList<>();
        for (Surface surface : SURFACES) {
            List<String> now = new Snapshot(surface).lines();
            if (Boolean.getBoolean("panampi.api.update")) {
                Files.write(surface.artifact().snapshot(), now);
            }
            differences(Files.readAllLines(surface.artifact().snapshot()), now)
                    .forEach(line -> differences.add(surface.artifact() + ": " + line));
        }
        assertThat(differences)
                .withFailMessage(
                        "The public API has changed. Whatever is GONE breaks users' programs. If all of this is meant,"
                                + " run scripts/api and commit the files in tests/api/.%n%s",
                        String.join("\n", differences))
                .isEmpty();
    }

    @Test
    void aMemberThatChangesOrMovesToAnotherTypeCountsAsGone() {
        List<String> before = List.of("class A", "  int size()", "  void close()", "class B");
        List<String> after = List.of("class A", "  long size()", "class B", "  void close()");

        assertThat(differences(before, after))
                .containsExactly(
                        "GONE int size() in A",
                        "GONE void close() in A",
                        "new long size() in A",
                        "new void close() in B");
    }

    @Test
    void everythingPublicAndHandWrittenHasAComment() {
        List<String> bare = new ArrayList<>();
        for (Surface surface : HAND_WRITTEN) {
            for (TypeElement type : surface.types()) {
                Stream.<Element>concat(Stream.of(type), surface.members(type).stream())
                        .filter(element -> !surface.isDocumented(element))
                        .forEach(element -> bare.add(surface.artifact() + ": " + type + " " + element));
            }
        }
        assertThat(bare)
                .withFailMessage("These need Javadoc:%n%s", String.join("\n", bare))
                .isEmpty();
    }

    @Test
    void signaturesNameOnlyTypesThatUsersCanName() {
        Set<String> exported = SURFACES.stream()
                .flatMap(surface -> surface.types().stream())
                .map(TypeElement::toString)
                .collect(Collectors.toSet());
        List<String> leaks = new ArrayList<>();
        for (Surface surface : HAND_WRITTEN) {
            for (TypeElement type : surface.types()) {
                new Snapshot(surface)
                        .signatures(type)
                        .filter(signature -> !exported.containsAll(ownTypes(signature)))
                        .forEach(signature -> leaks.add(type + ": " + signature));
            }
        }
        assertThat(leaks).isEmpty();
    }

    private static List<String> ownTypes(String signature) {
        // javac prints a type's annotation after its package.
        return OWN_TYPE.matcher(signature.replaceAll("@[\\w.]+ ", ""))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private static List<String> differences(List<String> before, List<String> after) {
        Set<String> old = qualified(before);
        Set<String> current = qualified(after);
        return Stream.concat(
                        old.stream().filter(line -> !current.contains(line)).map(line -> "GONE " + line),
                        current.stream().filter(line -> !old.contains(line)).map(line -> "new " + line))
                .toList();
    }

    /** Puts the name of its type after each member. */
    private static Set<String> qualified(List<String> lines) {
        Set<String> qualified = new LinkedHashSet<>();
        String owner = "";
        for (String line : lines) {
            if (line.startsWith(" ")) {
                qualified.add(line.strip() + " in " + owner);
            } else {
                owner = line.replaceFirst(".*?\\b(module|class|interface|enum|record|annotation) ([\\w.$]+).*", "$2");
                qualified.add(line);
            }
        }
        return qualified;
    }
}
