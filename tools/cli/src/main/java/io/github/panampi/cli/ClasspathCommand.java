package io.github.panampi.cli;

import java.io.File;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code panampi classpath}. */
@Command(
        name = "classpath",
        description = "Prints the library jars, for use with plain javac and mpiexec.",
        footer = {
            "  javac -cp \"$(panampi classpath)\" Hello.java",
            "  mpiexec -n 2 java --enable-native-access=ALL-UNNAMED -cp \"$(panampi classpath):.\" Hello"
        })
final class ClasspathCommand implements Runnable {
    @Option(names = "--compat", paramLabel = "API", description = Compat.HELP)
    private @Nullable Compat compat;

    @Override
    public void run() {
        System.out.println((compat == null ? "" : compat.jar() + File.pathSeparator) + Jars.libraries());
    }
}
