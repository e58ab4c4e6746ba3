package io.github.panampi.cli;

import io.github.panampi.launch.JavaJob;
import io.github.panampi.mpi.ControlVariable;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.MpiVariables;
import io.github.panampi.mpi.PerformanceVariable;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** {@code panampi doctor --variables}: a job of one rank that prints a line for each MPI_T variable, for grep. */
final class VariableListing {
    private VariableListing() {}

    static int run(JavaJob job) throws IOException, InterruptedException {
        return Foreground.run(
                job.main(Jars.librariesAndCommand(), Printer.class.getName(), List.of()), new DeadlockHint(false));
    }

    /** The rank has only the libraries on its class path. */
    static final class Printer {
        private Printer() {}

        static void main() {
            Mpi.run(mpi -> {
                StringBuilder text = new StringBuilder();
                try (MpiVariables variables = MpiVariables.open(mpi)) {
                    List<ControlVariable<?>> controls = variables.controls();
                    text.append(mpi.library().name() + ": " + controls.size() + " control variables\n");
                    for (ControlVariable<?> variable : controls) {
                        String access = variable.writable() ? "writable" : "read-only";
                        text.append(line(
                                variable.name() + " = " + value(variable),
                                variable.type(),
                                access,
                                variable.description()));
                    }
                    List<PerformanceVariable<?>> performance = variables.performance();
                    text.append("\n" + mpi.library().name() + ": " + performance.size() + " performance variables\n");
                    for (PerformanceVariable<?> variable : performance) {
                        String kind = variable.kind().name().toLowerCase(Locale.ROOT);
                        text.append(line(variable.name(), variable.type(), kind, variable.description()));
                    }
                }
                System.out.print(text);
            });
        }

        private static String value(ControlVariable<?> variable) {
            try {
                return variable.read().stream().map(String::valueOf).collect(Collectors.joining(","));
            } catch (MpiException | UnsupportedOperationException unreadable) {
                return "?";
            }
        }

        private static String line(String name, Class<?> type, String kind, String description) {
            String line = name + " (" + type.getSimpleName() + ", " + kind + ") " + description;
            return "  " + line.replaceAll("\\s+", " ").strip() + "\n";
        }
    }
}
