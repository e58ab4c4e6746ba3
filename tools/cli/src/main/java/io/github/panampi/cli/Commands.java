package io.github.panampi.cli;

import io.github.panampi.cli.report.ReportCommand;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The whole command line, as picocli reads it. */
@Command(
        name = "panampi",
        description = "Runs Java programs on MPI and OpenSHMEM.",
        mixinStandardHelpOptions = true,
        versionProvider = Commands.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpWidth = 100,
        footerHeading = "%nExamples:%n",
        footer = {"  panampi run -n 4 Hello.java", "  panampi run --help", "  panampi doctor"})
final class Commands {
    private static final String JVM_OPTION = "-[DX].+|-ea|--enable-.+|--add-.+|-(java)?agent.+";

    private Commands() {}

    static CommandLine commandLine(String... args) {
        // Otherwise picocli loads these classes, and looks for Groovy, at every start.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
        CommandLine command = new CommandLine(new Commands()).addSubcommand(RunCommand.class);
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
                .setExecutionExceptionHandler((e, _, _) -> Panampi.explainFailure(e));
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

    /** It is here so that the JVM can verify a command without loading picocli. */
    static RuntimeException refusal(CommandSpec spec, String complaint) {
        return new ParameterException(spec.commandLine(), complaint);
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"panampi " + Panampi.class.getPackage().getImplementationVersion()};
        }
    }
}
