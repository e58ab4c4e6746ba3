package io.github.panampi.cli;

import picocli.CommandLine.Command;

/** {@code panampi classpath}. */
@Command(
        name = "classpath",
        description = "Prints the library jars, for use with plain javac and mpiexec.",
        footer = {
            "  javac -cp \"$(panampi classpath)\" Hello.java",
            "  mpiexec -n 2 java --enable-native-access=ALL-UNNAMED -cp \"$(panampi classpath):.\" Hello"
        })
final class ClasspathCommand implements Runnable {
    @Override
    public void run() {
        System.out.println(Jars.libraries());
    }
}
