package io.github.panampi.junit;

import io.github.panampi.launch.Installation;
import io.github.panampi.launch.JavaJob;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;

/** How to start one of a test class's jobs. The label, such as "MPICH 5.0.2, 3 ranks", heads each failure. */
record JobPlan(String label, Installation library, int ranks, OnRanks settings, ExtensionContext context) {
    Duration timeout() {
        return Duration.ofSeconds(settings.timeoutSeconds());
    }

    ProcessBuilder processBuilder(Path socket) {
        List<String> arguments = List.of(
                socket.toString(),
                context.getRequiredTestClass().getName(),
                settings.threads().name());
        return new JavaJob(library, ranks)
                .jvmOptions(List.of("-ea"))
                .checked(settings.check())
                .jvmOptions(configuredOptions())
                .jvmOptions(List.of(settings.jvmOptions()))
                .main(classPath(), Rank.class.getName(), arguments)
                .processBuilder();
    }

    private List<String> configuredOptions() {
        return context.getConfigurationParameter("panampi.test.jvmOptions").stream()
                .flatMap(options -> Arrays.stream(options.split("\\s+")))
                .filter(option -> !option.isEmpty())
                .toList();
    }

    private static String classPath() {
        return Stream.of("java.class.path", "jdk.module.path")
                .map(property -> System.getProperty(property, ""))
                .filter(path -> !path.isEmpty())
                .collect(Collectors.joining(File.pathSeparator));
    }
}
