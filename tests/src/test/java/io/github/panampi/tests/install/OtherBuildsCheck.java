package io.github.panampi.tests.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.launch.Installations;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Project;
import io.github.panampi.tests.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The examples of docs/other-builds.md, with the published jars and the archive's command. */
class OtherBuildsCheck {
    private static final Path PROJECTS = Project.root().resolve("tests/src/test/projects");

    private static Path panampi;
    private static String jars;

    private Path folder;

    @BeforeAll
    static void unpack() {
        panampi = Release.unpack(Release.newFolder("archive")).resolve("bin/panampi");
        jars = Release.command(panampi, "classpath").run().stdout().strip();
    }

    @Test
    void gradleBuildsAProgramThatTheCommandRuns() throws IOException {
        copy("gradle", "build.gradle.kts");
        Path gradle = Installations.cache().resolve("gradle");
        command(gradle.resolve("bin/gradle"), "--offline", "--no-daemon", "installDist")
                .args("-Dmaven.repo.local=" + Release.repository())
                .env("GRADLE_USER_HOME", folder.resolve("home").toString())
                .run()
                .assertStatus(0);
        assertCounted(2, command(panampi, "run", "-n", "2", "-cp", "build/install/count/lib/*", "Count"));
        assertCounted(1, command(folder.resolve("build/install/count/bin/count")));
    }

    @Test
    void kotlinRuns() throws IOException {
        copy("languages", "Count.kt");
        Path kotlinc = Installations.cache().resolve("kotlin/libexec/kotlin/bin/kotlinc");
        command(kotlinc, "-cp", jars, "-include-runtime", "-d", "count.jar", "Count.kt")
                .run()
                .assertStatus(0);
        assertCounted(2, command(panampi, "run", "-n", "2", "-jar", "count.jar"));
    }

    @Test
    void scalaRuns() throws IOException {
        copy("languages", "Count.scala");
        command("mvn", "--batch-mode", "--quiet", "dependency:copy-dependencies", "-DoutputDirectory=scala")
                .env("MAVEN_BASEDIR", folder.toString())
                .run()
                .assertStatus(0);
        command(jdk("java"), "-cp", "scala/*", "dotty.tools.dotc.Main", "-usejavacp")
                .args("-cp", jars, "-d", "count.jar", "Count.scala")
                .run()
                .assertStatus(0);
        assertCounted(2, command(panampi, "run", "-n", "2", "-cp", "count.jar:scala/*", "count"));
    }

    @Test
    void jshellIsAJobOfOneRank() throws IOException {
        copy("languages", "count.jsh");
        assertCounted(
                1, command(jdk("jshell"), "-R--enable-native-access=ALL-UNNAMED", "--class-path", jars, "count.jsh"));
    }

    /** Copies a project, of which the manual must show one file whole. */
    private void copy(String project, String shown) throws IOException {
        assertThat(Project.root().resolve("docs/other-builds.md"))
                .content()
                .contains(Files.readString(PROJECTS.resolve(project).resolve(shown)));
        folder = Release.newFolder(project);
        command("cp", "-r", PROJECTS.resolve(project) + "/.", ".").run().assertSuccess();
    }

    private Job command(Object... words) {
        return Release.command(words).directory(folder);
    }

    private static Path jdk(String tool) {
        return Path.of(System.getProperty("java.home"), "bin", tool);
    }

    private static void assertCounted(int ranks, Job job) {
        Result result = job.run().assertStatus(0);
        assertThat(result.lines()).as("%s", result).hasSize(ranks).containsOnly("ranks: " + ranks);
    }
}
