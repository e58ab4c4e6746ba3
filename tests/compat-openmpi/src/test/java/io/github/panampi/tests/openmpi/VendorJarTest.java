package io.github.panampi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.launch.JavaJob;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Open MPI's launcher adds the {@code mpi.jar} of its library folder. The one here cannot be loaded. */
class VendorJarTest {
    private static final String HELLO = """
            import mpi.*;

            public class Hello {
                public static void main(String[] args) throws MPIException {
                    MPI.Init(args);
                    System.out.println(System.getProperty("java.class.path"));
                    MPI.Finalize();
                }
            }
            """;

    @TempDir
    private Path folder;

    private Library library;
    private Path vendorJar;

    @BeforeEach
    void installAVendorJar() throws IOException {
        library = Matrix.only(Library.OPENMPI4);
        vendorJar = Files.createDirectory(folder.resolve("vendor")).resolve("mpi.jar");
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(vendorJar))) {
            jar.putNextEntry(new JarEntry("mpi/MPI.class"));
        }
        Files.writeString(folder.resolve("Hello.java"), HELLO);
    }

    private Result runWithTheVendorJar(Job job) {
        Path components = library.file().resolveSibling("openmpi/lib/openmpi3");
        return job.env("OPAL_LIBDIR", folder.resolve("vendor").toString())
                .env("OPAL_PKGLIBDIR", components.toString())
                .directory(folder)
                .run()
                .assertSuccess();
    }

    @Test
    void theCommandPutsOurJarFirstAndKeepsTheLauncherFromAddingItsOwn() {
        Result run = runWithTheVendorJar(
                Job.panampi("run", "-n", "1", "--mpi", library.file().toString())
                        .args("--compat", "openmpi", "-cp", "vendor/*", "Hello.java"));

        assertThat(run.stdout())
                .containsSubsequence("panampi-compat-openmpi.jar", "vendor/")
                .containsOnlyOnce("vendor/");
    }

    @Test
    void aBareLauncherPutsItsJarBehindOurs() throws IOException {
        Result jars = Job.panampi("classpath", "--compat", "openmpi").run().assertSuccess();
        assertThat(jars.stdout()).matches("[^:]*panampi-compat-openmpi\\.jar:.*panampi-mpi\\.jar.*\\n");
        // The launcher adds nothing to a class path that has "mpi.jar" in its text, as ours has without a wildcard.
        Path links = Files.createDirectory(folder.resolve("jars"));
        for (String jar : jars.stdout().strip().split(":", -1)) {
            Files.createSymbolicLink(links.resolve(Path.of(jar).getFileName()), Path.of(jar));
        }

        Result run = runWithTheVendorJar(Job.command(List.of(library.launcher().toString(), "--allow-run-as-root"))
                .args("--mca", "pml", "ob1", "--mca", "btl", "self", "-n", "1")
                .args(JavaJob.java().toString(), "--enable-native-access=ALL-UNNAMED", "-XX:TieredStopAtLevel=1")
                .args("-cp", "jars/*", "Hello.java"));

        assertThat(run.stdout()).endsWith(vendorJar + "\n");
    }
}
