package io.github.panampi.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.launch.JavaJob;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways of naming a program to {@code panampi run}. */
class ProgramTest {
    private static final String SIZE = """
            import io.github.panampi.mpi.Mpi;

            void main() {
                Mpi.run(mpi -> IO.println("one of " + mpi.world().size()));
            }
            """;

    private Path folder;

    @BeforeEach
    void makeFolder(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectory(temporary.resolve("my work"));
    }

    @Test
    void aCompactSourceFileSavedOnWindowsRuns() throws IOException {
        write("Size.java", "\uFEFF" + SIZE.replace("\n", "\r\n"));

        assertThat(run("Size.java").assertSuccess().lines()).containsExactly("one of 2", "one of 2");
        assertThat(folder.toFile().list()).containsExactly("Size.java");
    }

    @Test
    void aSourceFileMayUseOthersOfItsTreeWithAnyByteOrderMark() throws IOException {
        write("a/b/Main.java", "package a.b; class Aside {} class App { void main() { IO.println(a.Words.HI); } }");
        write("a/Words.java", "\uFEFFpackage a; public class Words extends Wide {}");
        Files.writeString(
                folder.resolve("a/Wide.java"),
                "\uFEFFpackage a; class Wide { public static String HI = \"hi\"; }",
                StandardCharsets.UTF_16LE);

        assertThat(run("a/b/Main.java").assertSuccess().lines()).containsExactly("hi", "hi");
    }

    @Test
    void aCompileErrorIsShownOnce() throws IOException {
        write("Bad.java", "void main() { int x = \"text\"; }");

        run("Bad.java").assertStatus(1).assertPrintedOnce("Bad.java:1: error: incompatible types");
    }

    @Test
    void aSourceFileInAnotherEncodingIsRefusedByName() throws IOException {
        Files.writeString(folder.resolve("Size.java"), "// Größe\n" + SIZE, StandardCharsets.ISO_8859_1);

        run("Size.java").assertStatus(1).assertPrintedOnce("Size.java is not UTF-8");
    }

    @Test
    void aMisspeltClassIsReportedOnce() {
        Result result = run("com.example.Mian").assertStatus(1);

        assertThat(result.output().lines()).singleElement().asString().contains("no class com.example.Mian");
    }

    @Test
    void aSourceFileNamedWithoutItsEndingIsPointedOut() throws IOException {
        write("Size.java", SIZE);

        run("Size").assertStatus(1).assertPrintedOnce("name it: Size.java");
    }

    @Test
    void aProgramBuiltAgainstThePrintedClassPathRunsAsAJarAndUnderPlainJava() throws IOException {
        String jars = Job.panampi("classpath").run().assertSuccess().stdout().strip();
        tool("javac", "-cp", jars, write("Size.java", SIZE).toString());
        tool("jar", "cfe", folder.resolve("size.jar").toString(), "Size", "-C", folder.toString(), "Size.class");

        assertThat(run("-jar", "size.jar", "--help").assertSuccess().lines()).containsExactly("one of 2", "one of 2");
        assertThat(run("-cp", "*", "Size").assertSuccess().lines()).containsExactly("one of 2", "one of 2");
        Result plain = Job.command(List.of(JavaJob.java().toString(), "--enable-native-access=ALL-UNNAMED"))
                .args("-cp", jars + ":" + folder, "Size")
                .env("PANAMPI_LIBRARY", Matrix.any().file().toString())
                .run();
        assertThat(plain.assertSuccess().lines()).containsExactly("one of 1");
    }

    private Result run(String... program) {
        return Job.panampi("run", "-n", "2", "--mpi", Matrix.any().file().toString())
                .args(program)
                .directory(folder)
                .run();
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
