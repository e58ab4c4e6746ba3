package io.github.panampi.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GeneratedTreeTest {
    @ParameterizedTest
    @EnumSource
    void checkedInFilesWereNotEditedByHand(Family family) throws IOException {
        SortedMap<String, String> files = TextFiles.readByPath(Path.of("../..").resolve(family.generatedRoot()));
        String recorded = files.remove(GeneratedTree.MANIFEST);

        assertThat(GeneratedTree.manifest(files).lines())
                .as("change tools/generator and run scripts/generate instead")
                .isNotEmpty()
                .containsExactlyElementsOf(recorded.lines().toList());
    }

    @Test
    void changedMissingAndSurplusFilesAreReportedAndThenRepaired(@TempDir Path root) throws IOException {
        var tree = new GeneratedTree(root);
        tree.add("java", "p", "Changed.java", "one");
        tree.add("java", "p", "Missing.java", "two");
        tree.add("java", "p", "Same.java", "three");
        tree.write();
        Path changed = Files.writeString(root.resolve("java/p/Changed.java"), "edited");
        Path surplus = Files.writeString(root.resolve("java/p/Surplus.java"), "added");
        Path missing = root.resolve("java/p/Missing.java");
        Files.delete(missing);

        assertThat(tree.differences())
                .containsExactlyInAnyOrder(changed.toString(), missing.toString(), surplus.toString());
        tree.write();
        assertThat(tree.differences()).isEmpty();
        assertThat(changed).hasContent("one");
    }
}
