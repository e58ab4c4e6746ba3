package io.github.panampi.cli;

import io.github.panampi.launch.LaunchException;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Optional;

/** The command's entry point. */
final class Panampi {
    private static final int FAILED = 1;

    private Panampi() {}

    static void main(String[] args) throws Exception {
        int status = execute(args);
        // An exit first searches every jar for a logger.
        if (status != 0) {
            System.exit(status);
        }
    }

    static int execute(String... args) throws Exception {
        try {
            Optional<RunCommand> plain = args.length > 0 && args[0].equals("run")
                    ? RunCommand.ofPlain(List.of(args).subList(1, args.length))
                    : Optional.empty();
            return plain.isPresent()
                    ? plain.get().call()
                    : Commands.commandLine(args).execute(args);
        } catch (IOException | RuntimeException e) {
            return explainFailure(e);
        }
    }

    static int explainFailure(Exception e) throws Exception {
        String message = switch (e) {
            case LaunchException _ -> e.getMessage();
            case IOException _ -> e.toString();
            case InvalidPathException path ->
                "Java cannot name the file " + path.getInput()
                        + " in this locale. Choose one with UTF-8, as with LC_ALL=C.UTF-8.";
            default -> throw e;
        };
        System.err.println("panampi: " + message);
        return FAILED;
    }
}
