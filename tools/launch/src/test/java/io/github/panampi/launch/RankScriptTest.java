package io.github.panampi.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the script around a rank without a launcher, on a JVM that sees one core. */
class RankScriptTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            G1       | -J                | -Dnote=UseGC
            G1       | -J                | -XX:+UseGCOverheadLimit
            G1       | -J                | @commented
            Parallel | -J                | -XX:+UseParallelGC
            Parallel | -J                | @windows
            Parallel | -J                | @outer
            Parallel | -J                | -XX:Flags=flags
            Parallel | -J                | @with space
            Parallel | JAVA_TOOL_OPTIONS | -Da=b "-XX:+UseParallelGC"
            Parallel | JAVA_TOOL_OPTIONS | -XX:VMOptionsFile=inner
            Parallel | JDK_JAVA_OPTIONS  | '@with space'
            Parallel | _JAVA_OPTIONS     | -XX:+UseParallelGC
            """)
    void aRankGetsG1UnlessTheUserHasChosen(String collector, String place, String option) throws IOException {
        Files.writeString(folder.resolve("commented"), "  # -XX:+UseSerialGC\n-Xss1m\n");
        Files.writeString(folder.resolve("windows"), "-Xss1m\r\n\t-XX:+UseParallelGC\r\n");
        Files.writeString(folder.resolve("outer"), "-XX:VMOptionsFile=inner\r\n");
        Files.writeString(folder.resolve("inner"), "-XX:+UseParallelGC");
        Files.writeString(folder.resolve("with space"), "-XX:+UseParallelGC");
        Files.writeString(folder.resolve("flags"), "+UseParallelGC\n");

        assertThat(start(place, option, "-Xlog:gc")).contains("Using " + collector);
    }

    @ParameterizedTest
    @CsvSource({"-Dnote=x, true", "-XX:-UseTransparentHugePages, false"})
    void aRankGetsHugePagesUnlessTheUserHasChosen(String option, boolean expected) throws IOException {
        Path kernel = Path.of("/sys/kernel/mm/transparent_hugepage/enabled");
        boolean onRequest = Files.exists(kernel) && Files.readString(kernel).contains("[madvise]");

        assertThat(start("JAVA_TOOL_OPTIONS", option, "-XX:+PrintFlagsFinal"))
                .containsPattern("UseTransparentHugePages += " + (expected && onRequest));
    }

    private String start(String place, String option, String reporting) throws IOException {
        Prefix prefix = new Prefix(folder);
        prefix.file("bin/mpiexec.hydra");
        ProcessBuilder builder = new JavaJob(Installations.at(prefix.file("lib/libmpi.so.12")), 1)
                .jvmOptions(place.equals("-J") ? List.of(option) : List.of())
                .jvmOptions(List.of("-XX:ActiveProcessorCount=1", reporting, "-version"))
                .main(".", "Main", List.of())
                .processBuilder();
        builder.command().subList(0, builder.command().indexOf("bash")).clear();
        if (!place.equals("-J")) {
            builder.environment().put(place, option);
        }

        Process rank =
                builder.directory(folder.toFile()).redirectErrorStream(true).start();

        return new String(rank.getInputStream().readAllBytes(), UTF_8);
    }
}
