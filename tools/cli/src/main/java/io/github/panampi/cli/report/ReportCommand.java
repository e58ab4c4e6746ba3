package io.github.panampi.cli.report;

import io.github.panampi.profiler.format.Profile;
import io.github.panampi.profiler.format.RankProfile;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code panampi report}. */
@Command(
        name = "report",
        description = "Explains a profile, and writes its report as one HTML page. Compares two profiles.",
        preprocessor = ReportCommand.OptionsAnywhere.class,
        footer = {
            "  panampi run -n 4 --profile prof Heat.java && panampi report prof",
            "  panampi report --region halo --rank 0 prof",
            "  panampi report before after"
        })
public final class ReportCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    private CommandSpec spec;

    @Option(names = "--region", paramLabel = "NAME", description = "Print only what happened inside this region.")
    private @Nullable String region;

    @Option(names = "--rank", paramLabel = "N", description = "Print only what this rank did.")
    private @Nullable Integer rank;

    @Option(names = "--page", paramLabel = "FILE", description = "Where the page goes. Default: DIR/report.html.")
    private @Nullable Path page;

    @Parameters(index = "0", paramLabel = "DIR", description = "The folder that 'panampi run --profile' has filled.")
    private Path folder = Path.of("");

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "OTHER",
            description = "A later run, to compare with the first.")
    private @Nullable Path other;

    /** For picocli. */
    public ReportCommand() {}

    /** Lets options follow the folder, as they cannot follow a program's name in {@code run}. */
    static final class OptionsAnywhere implements IParameterPreprocessor {
        @Override
        @SuppressWarnings("JdkObsolete") // picocli's signature.
        public boolean preprocess(Stack<String> words, CommandSpec command, ArgSpec option, Map<String, Object> info) {
            command.parser().stopAtPositional(false);
            return false;
        }
    }

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        try {
            Profile profile = ProfileReader.read(folder);
            List<Hit> hits = Analysis.of(profile);
            Comparison.Run run = narrowed(folder, profile, hits);
            if (other == null) {
                out.print(TextReport.of(profile, run.notes(), run.view(), run.regions()));
                out.flush();
                out.println("\nThe full report is " + writePage(profile, hits));
            } else if (page == null) {
                Profile later = ProfileReader.read(other);
                out.print(Comparison.of(run, narrowed(other, later, Analysis.of(later))));
                out.flush();
            } else {
                throw new ReportException("A comparison has no page. Leave out --page, or name one profile.");
            }
            return ExitCode.OK;
        } catch (ReportException e) {
            spec.commandLine().getErr().println("panampi: " + Words.printable(String.valueOf(e.getMessage())));
            return ExitCode.SOFTWARE;
        }
    }

    /** Returns what the options leave of a profile. */
    private Comparison.Run narrowed(Path place, Profile whole, List<Hit> hits) {
        List<String> notes = new ArrayList<>(Warnings.of(whole));
        Profile profile = whole;
        if (rank != null) {
            notes.add("Only rank " + rank + ".");
            profile = onlyRank(whole, rank);
        }
        List<View.RegionTime> regions = View.regions(profile);
        String name = region;
        if (name == null) {
            return new Comparison.Run(
                    place.toString(), TextReport.job(whole), notes, View.of(profile, hits, _ -> true), regions);
        }
        notes.add("Only region '" + name + "'.");
        List<View.RegionTime> chosen = regions.stream()
                .filter(each ->
                        each.label().equals(name) || each.path().getLast().equals(name))
                .toList();
        if (chosen.isEmpty()) {
            throw new ReportException("The profile has no region '" + name + "'. It has "
                    + regions.stream().limit(20).map(View.RegionTime::label).toList());
        }
        View view = View.of(profile, hits, path -> chosen.stream().anyMatch(each -> each.contains(path)));
        return new Comparison.Run(place.toString(), TextReport.job(whole), notes, view, chosen);
    }

    private static Profile onlyRank(Profile all, int rank) {
        List<RankProfile> one =
                all.ranks().stream().filter(each -> each.rank() == rank).toList();
        if (one.isEmpty()) {
            throw new ReportException("The profile has nothing from rank " + rank + ", of " + all.size() + " ranks");
        }
        return new Profile(all.format(), all.version(), all.program(), all.library(), all.started(), all.size(), one);
    }

    private Path writePage(Profile profile, List<Hit> hits) throws IOException {
        Path file = page != null
                ? page
                : Files.isDirectory(folder) ? folder.resolve("report.html") : folder.resolveSibling("report.html");
        if (!file.toString().matches("(?is).*\\.html?")) {
            throw new ReportException("--page needs a name that ends in .html, not " + file);
        }
        String html = Page.of(profile, hits, TimelineReader.beside(folder, profile.size()));
        try {
            return Files.write(file, html.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new ReportException(file + " cannot be written; name another place with --page", e);
        }
    }
}
