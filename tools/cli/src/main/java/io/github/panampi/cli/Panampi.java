package io.github.panampi.cli;

import io.github.panampi.cli.report.ReportCommand;
import io.github.panampi.launch.LaunchException;
import java.io.IOException;
import java.io.PrintWriter;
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
        subcommands = {RunCommand.class, ReportCommand.class, DoctorCommand.class, ClasspathCommand.class},
        mixinStandardHelpOptions = true,
        versionProvider = Panampi.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpWidth = 100,
        footerHeading = "%nExamples:%n",
        footer = {"  panampi run -n 4 Hello.java", "  panampi run --help", "  panampi doctor"})
final class Panampi {
    private Panampi() {}

    static void main(String[] args) {
        System.exit(new CommandLine(new Panampi())
                // All that follows the program's name is the program's, dashes and at signs included.
                .setStopAtPositional(true)
                .setExpandAtFiles(false)
                // In -L-hostfile, the word for the launcher looks like this command's own -h.
                .setAllowOptionsAsOptionParameters(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, _) -> explainUsage(e))
                .setExecutionExceptionHandler(Panampi::explainFailure)
                .execute(args));
    }

    private static int explainUsage(ParameterException e) {
        PrintWriter err = e.getCommandLine().getErr();
        err.println("panampi: " + e.getMessage());
        UnmatchedArgumentException.printSuggestions(e, err);
        err.println("Try '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.USAGE;
    }

    private static int explainFailure(Exception e, CommandLine command, ParseResult parsed) throws Exception {
        if (!(e instanceof LaunchException || e instanceof IOException)) {
            throw e;
        }
        command.getErr().println("panampi: " + (e instanceof LaunchException ? e.getMessage() : e));
        return ExitCode.SOFTWARE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"panampi " + Panampi.class.getPackage().getImplementationVersion()};
        }
    }
}
