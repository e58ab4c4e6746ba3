package io.github.panampi.tests.install;

import static io.github.panampi.tests.install.Release.HEAT;
import static io.github.panampi.tests.install.Release.assertSolved;
import static io.github.panampi.tests.install.Release.command;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.launch.JavaJob;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Project;
import io.github.panampi.tests.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A user's Maven project, built from the published jars with no C compiler, and run under a plain {@code mpiexec}. */
class MavenProjectCheck {
    private static final Path LOCAL_REPOSITORY = Release.workFolder().resolve("local-repository");
    private static final String SAMPLES = "src/main/java/io/github/panampi/samples";
    private static final String COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies";

    private static List<String> withoutCompiler;

    private Path project;

    @BeforeAll
    static void forgetTheLastRelease() {
        command("rm", "-rf", LOCAL_REPOSITORY.resolve("io/github/panampi"))
                .run()
                .assertSuccess();
    }

    /** gcc is only a driver, and can do nothing without this folder. */
    @BeforeAll
    static void hideTheCompiler() throws IOException {
        withoutCompiler = Mask.without(Path.of("/usr/lib/gcc"));
        Job gcc = Job.command(withoutCompiler).args("gcc", "-fsyntax-only", "-xc", "/dev/null");
        gcc.run().assertFailure().assertPrintedOnce("cc1");
    }

    @BeforeEach
    void makeTheProject() throws IOException {
        project = Release.newFolder("project");
        command("cp", "-rT", Project.root().resolve("tests/src/test/projects/heat"), project)
                .run()
                .assertSuccess();
        Path sources = Files.createDirectories(project.resolve(SAMPLES));
        for (String name : List.of("Heat.java", "Plate.java")) {
            Files.copy(Project.root().resolve("samples", SAMPLES, name), sources.resolve(name));
        }
    }

    @Test
    void oneDependencyIsEnoughOnTheClassPath() {
        maven("package", COPY_JARS, "-Dmaven.test.skip");

        assertThat(project.resolve("target/dependency").toFile().list())
                .isNotEmpty()
                .allMatch(name -> name.startsWith("panampi-"));
        String classPath = "target/heat-1.jar:target/dependency/*";
        assertSolved(mpiexec(Library.OPENMPI4, "--enable-native-access=ALL-UNNAMED", "-cp", classPath, HEAT))
                .assertSuccess();
    }

    @Test
    void aModuleNeedsOnlyToRequireTheApiAndCanTestItself() throws IOException {
        Files.writeString(project.resolve("src/main/java/module-info.java"), """
                module heat {
                    requires io.github.panampi.mpi;
                }
                """);

        assertTested(maven("package", COPY_JARS, "-Ptested", "-DincludeScope=runtime"));

        Result result = mpiexec(
                Library.OPENMPI5,
                "--enable-native-access=io.github.panampi.lifecycle,io.github.panampi.raw,io.github.panampi.mpi",
                "-Dpanampi.profile=profile",
                "--module-path=target/heat-1.jar:target/dependency",
                "--module=heat/" + HEAT);
        assertProfiled(result);
    }

    @Test
    void openShmemRunsFromTheModulePath() {
        String modules = Stream.of("panampi-lifecycle", "panampi-shmem-raw", "panampi-shmem")
                .map(artifact -> Release.file(artifact, ".jar").toString())
                .collect(Collectors.joining(":"));

        Result result = mpiexec(
                Library.OPENMPI4,
                "--enable-native-access=io.github.panampi.lifecycle,io.github.panampi.shmem.raw",
                "--module-path=" + modules,
                "--add-modules=io.github.panampi.shmem",
                "--class-path=" + Release.file("panampi-samples", ".jar"),
                "io.github.panampi.samples.ShmemRing");

        result.assertSuccess().assertPrintedOnce("around 2 PEs");
    }

    @Test
    void aProjectTestsItselfAndItsShadedJarNeedsNoOption() {
        assertTested(maven("package", "-Ptested,shaded"));

        assertSolved(mpiexec(Library.OPENMPI4, "-jar", "target/heat-1.jar")).assertSuccess();
        // The profiler is a service, and reads a resource of the raw bindings.
        assertProfiled(mpiexec(Library.MPICH5, "-Dpanampi.profile=profile", "-jar", "target/heat-1.jar"));
    }

    private static void assertTested(Result build) {
        assertThat(build.stdout()).containsPattern("Tests run: [1-9]\\d*, Failures: 0, Errors: 0, Skipped: 0");
    }

    private void assertProfiled(Result result) {
        assertThat(assertSolved(result).stderr()).doesNotContain("WARNING");
        Result report = Job.panampi("report", "profile").directory(project).run();
        assertThat(report.assertStatus(0).stdout()).contains("MPI_Sendrecv");
    }

    private Result maven(String... arguments) {
        return command(withoutCompiler.toArray())
                .args("mvn", "--batch-mode", "--no-transfer-progress", "-Dmaven.repo.local=" + LOCAL_REPOSITORY)
                .args("-Drelease.url=" + Release.repository().toUri(), "-Dpanampi.version=" + Release.version())
                .args(arguments)
                // Maven would otherwise look upwards, and find the JVM options of panampi's own build.
                .env("MAVEN_BASEDIR", project.toString())
                .env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1")
                .directory(project)
                .run()
                .assertStatus(0);
    }

    /** The ranks are not told which library to load. */
    private Result mpiexec(Library library, String... javaArguments) {
        Job job = Job.command(withoutCompiler).args(library.launcher().toString());
        // Only the variables, which allow root and keep the job on shared memory.
        new JavaJob(library.installation(), 2).processBuilder().environment().forEach(job::env);
        return job.args(library.hasShmem() ? new String[] {"--oversubscribe"} : new String[0])
                .args("--bind-to", "none", "-n", "2", JavaJob.java().toString())
                .args(javaArguments)
                .directory(project)
                .run();
    }
}
