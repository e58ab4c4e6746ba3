package io.github.panampi.cli;

import io.github.panampi.cli.report.ReportCommand;
import io.github.panampi.launch.LaunchException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command's entry point. */
@Command(
        name = "panampi",
        description = "Runs Java programs on MPI and OpenSHMEM.",
        mixinStandardHelpOptions = true,
        versionProvider = Panampi.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpWidth = 100,
        footerHeading = "%nExamples:%n",
        footer = {"  panampi run -n 4 Hello.java", "  panampi run --help", "  panampi doctor"})
final class Panampi {
    private static final String JVM_OPTION = "-[DX].+|-ea|--enable-.+|--add-.+|-(java)?agent.+";

    private Panampi() {}

    static void main(String[] args) {
        System.exit(commandLine(args).execute(args));
    }

    static CommandLine commandLine(String... args) {
        // Otherwise picocli loads these classes, and looks for Groovy, at every start.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
        CommandLine command = new CommandLine(new Panampi()).addSubcommand(RunCommand.class);
        // picocli reads each command's class by reflection, which no job should wait for.
        if (args.length == 0 || !args[0].equals("run")) {
            command.addSubcommand(ReportCommand.class)
                    .addSubcommand(DoctorCommand.class)
                    .addSubcommand(ClasspathCommand.class)
                    .addSubcommand(CompletionCommand.class);
        }
        return command
                // All that follows the program's name is the program's, dashes and at signs included.
                .setStopAtPositional(true)
                .setExpandAtFiles(false)
                // In -L-hostfile, the word for the launcher looks like this command's own -h.
                .setAllowOptionsAsOptionParameters(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, _) -> explainUsage(e))
                .setExecutionExceptionHandler(Panampi::explainFailure);
    }

    private static int explainUsage(ParameterException e) {
        PrintWriter err = e.getCommandLine().getErr();
        err.println("panampi: " + e.getMessage());
        if (e instanceof UnmatchedArgumentException unmatched
                && e.getCommandLine().getCommand() instanceof RunCommand
                && unmatched.getUnmatched().getFirst().matches(JVM_OPTION)) {
            err.println("An option for the ranks' JVMs needs -J before it: -J"
                    + unmatched.getUnmatched().getFirst());
        } else {
            UnmatchedArgumentException.printSuggestions(e, err);
        }
        err.println("Try '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.USAGE;
    }

    private static int explainFailure(Exception e, CommandLine command, ParseResult parsed) throws Exception {
        String message = switch (e) {
            case LaunchException _ -> e.getMessage();
            case IOException _ -> e.toString();
            case InvalidPathException path ->
                "Java cannot name the file " + path.getInput()
                        + " in this locale. Choose one with UTF-8, as with LC_ALL=C.UTF-8.";
            default -> throw e;
        };
        command.getErr().println("panampi: " + message);
        return ExitCode.SOFTWARE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"panampi " + Panampi.class.getPackage().getImplementationVersion()};
        }
    }
}
