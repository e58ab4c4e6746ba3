package io.github.panampi.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class CollectiveFormsTest {
    private static final Path GENERATED = Path.of("../..").resolve(Family.MPI.generatedRoot());
    private static final String PACKAGE = Family.MPI.neutralPackage().replace('.', '/');

    @Test
    void theFormsFollowFromThePrototypes() throws IOException {
        SortedMap<String, NeutralFunction> functions = new TreeMap<>();
        Files.readAllLines(GENERATED.resolve("resources", PACKAGE, "functions.txt")).stream()
                .filter(line -> !line.startsWith("#"))
                .map(Prototype::parse)
                .forEach(prototype -> functions.put(prototype.name(), NeutralFunction.of(Family.MPI, prototype)));

        assertThat(new CollectiveForms(functions).source())
                .contains("int MPI_Bcast(Kind kind, MemorySegment", "int MPI_Gatherv(Kind kind, boolean large,")
                .doesNotContain("MPI_Send")
                .isEqualTo(Files.readString(GENERATED.resolve("java", PACKAGE, "Forms.java")));
    }
}
