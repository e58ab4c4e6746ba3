package io.github.panampi.cli.report;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParser;
import io.github.panampi.profiler.format.Link;
import io.github.panampi.profiler.format.Pauses;
import io.github.panampi.profiler.format.Profile;
import io.github.panampi.profiler.format.RankProfile;
import io.github.panampi.profiler.format.RegionProfile;
import io.github.panampi.profiler.format.Samples;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** The stored profiles are those that each version of the format wrote. Every later panampi must still read them. */
class ReportTest {
    @TempDir
    private Path folder;

    private String stored;

    private record Outcome(int status, String text) {}

    @BeforeEach
    void readTheStoredProfile() throws IOException {
        stored = resource("version-1.json");
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = ReportTest.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private Outcome report(byte[] profile, String... options) throws IOException {
        Files.write(folder.resolve("profile.json"), profile);
        return reportOn(folder, options);
    }

    private static Outcome reportOn(Path place, String... options) {
        StringWriter text = new StringWriter();
        int status = new CommandLine(new ReportCommand())
                .setOut(new PrintWriter(text, true))
                .setErr(new PrintWriter(text, true))
                .execute(Stream.concat(Stream.of(place.toString()), Stream.of(options))
                        .toArray(String[]::new));
        return new Outcome(status, text.toString().replaceAll(" +", " "));
    }

    private String summary(String profile, String... options) throws IOException {
        Outcome outcome = report(profile.getBytes(UTF_8), options);
        assertThat(outcome.status).as(outcome.text).isZero();
        return outcome.text;
    }

    private void assertRefused(String profile, String reason) throws IOException {
        assertRefused(report(profile.getBytes(UTF_8)), reason);
    }

    private static void assertRefused(Outcome outcome, String reason) {
        assertThat(outcome.text).startsWith("panampi: ").contains(reason).hasLineCount(1);
        assertThat(outcome.status).isEqualTo(1);
    }

    private Page.Data pageData() throws IOException {
        String page = Files.readString(folder.resolve("report.html"));
        int start = page.indexOf("id=\"data\">") + "id=\"data\">".length();
        return new Gson().fromJson(page.substring(start, page.indexOf("</script>", start)), Page.Data.class);
    }

    @Test
    void theSummaryHasTotalsOverAllRanks() throws IOException {
        assertThat(summary(stored))
                .containsPattern("\nMPI_Isend 200 .* 3,000 0\n")
                .containsPattern("\nTotal 608 .* 11,024 11,024\n")
                .contains("\n1 -> 0 101 6,000\n", "\n0 -> 1 101 5,000\n", "\n2,048 to 4,095 2 2\n");
    }

    @Test
    void aProfileOfVersion2IsExplainedAndComparedWithOneOfVersion1() throws IOException {
        Path old = Files.writeString(folder.resolve("old.json"), stored);

        assertThat(summary(resource("version-2.json")))
                .contains("\n1. Ranks 0-2 waited 1.39 s at Heat.java:16 for rank 3, which spent 140.1 ms of that in");
        assertThat(pageData().strips().pauses()).hasSize(6);
        assertThat(reportOn(old, folder.toString()).text)
                .contains("\nB took 2.69 s where A took ", "\nB: Ranks 0-2 waited")
                .containsPattern("\nMPI_Isend .* 200 48\n");
        assertRefused(reportOn(old, folder.toString(), "--page", "both.html"), "A comparison has no page");
    }

    @Test
    void aDamagedTimelineIsLeftOutOfThePageWithAWarning() throws IOException {
        Files.writeString(folder.resolve("timeline.json"), "{\"traceEvents\":[{\"ph\":\"X\",");
        summary(resource("version-2.json"));

        assertThat(pageData().warnings()).singleElement().asString().contains("timeline.json is cut off or damaged");
    }

    @Test
    void aRegionIncludesThoseInsideItAndARankCanBeChosen() throws IOException {
        assertThat(summary(stored, "--region", "solve")).containsPattern("\nTotal 4 .* 8,024 8,024\n");
        assertThat(summary(stored, "--region", "solve", "--rank", "1")).containsPattern("\nTotal 2 .* 4,000 4,024\n");
        assertRefused(reportOn(folder, "--region", "other"), "no region 'other'");
        assertRefused(reportOn(folder, "--rank", "2"), "nothing from rank 2");
    }

    @Test
    void namesStayTextInTheTerminalAndInThePage() throws IOException {
        String text = summary(stored.replace("threads", "<!--<script>\\u001b[2J/*SCRIPT*/"));

        assertThat(text).contains("<!--<script>?[2J").doesNotContain("\033");
        assertThat(pageData().views())
                .map(Page.Tab::name)
                .contains("solve / </script> \"né\"\n", "<!--<script>\033[2J/*SCRIPT*/");
        assertThat(Files.readString(folder.resolve("report.html")))
                .doesNotContain("<!--", "innerHTML", "http://", "https://");
    }

    @Test
    void aProfileThatAnEditorHasSavedGivesTheSameReport() throws IOException {
        String pretty = new GsonBuilder().setPrettyPrinting().create().toJson(JsonParser.parseString(stored));

        assertThat(summary("\uFEFF" + pretty.replace("\n", "\r\n"))).isEqualTo(summary(stored));
    }

    @Test
    void aProfileThatIsCutOffAnywhereSaysSo() throws IOException {
        for (int length = 0; length < stored.strip().length(); length += length < 40 ? 40 : 7) {
            assertRefused(stored.substring(0, length), "cut off");
        }
    }

    @Test
    void aForeignNewerOrDamagedProfileIsRefusedWithTheCause() throws IOException {
        assertRefused("{\"traceEvents\": []}", "is not a panampi profile");
        assertRefused("[1, 2]", "is not a panampi profile");
        assertRefused("rank,calls\n0,5\n", "is not a panampi profile");
        assertRefused(report(stored.getBytes(UTF_16)), "it is not UTF-8");
        assertRefused("{\"ranks\": 7, \"version\": 3, \"format\": \"panampi-profile\"}", "has format version 3");
        assertRefused(stored.replace("\"size\":2", "\"size\":1"), "past the job's size");
        assertRefused(stored.replace("\"rank\":1", "\"rank\":0"), "a rank twice");
        assertRefused(stored.replace("\"calls\":2", "\"calls\":-2"), "a number is negative");
        assertRefused(stored.replace("\"traffic\"", "\"other\""), "a key is missing");
    }

    @Test
    void aFolderWithoutAProfileIsRefused() {
        assertRefused(reportOn(folder), "holds no profile");
        assertRefused(reportOn(folder.resolve("missing")), "does not exist");
    }

    @Test
    void aDenseMatrixIsSummedInBlocksAndLosesNothing() throws IOException {
        int size = 300;
        List<RankProfile> ranks = IntStream.range(0, size)
                .mapToObj(rank -> {
                    List<Link> toAll = IntStream.range(0, size)
                            .mapToObj(to -> new Link(rank, to, 1, 8))
                            .toList();
                    long nanos = rank == 7 ? 2_000 : 1_000;
                    return new RankProfile(
                            rank,
                            true,
                            0,
                            List.of(new RegionProfile(List.of(), nanos, List.of(), toAll, List.of())),
                            Samples.NONE,
                            Pauses.NONE,
                            List.of(),
                            List.of());
                })
                .toList();

        String text = summary(new Gson().toJson(new Profile(Profile.FORMAT, 1, "Dense", "MPI", "now", size, ranks)));

        assertThat(text).contains("Imbalance: 99.3% (rank 7 ");
        Page.Tab whole = pageData().views().getFirst();
        assertThat(whole.block()).isEqualTo(2);
        assertThat(whole.traffic().stream().mapToLong(cell -> cell[3]).sum()).isEqualTo(8L * size * size);
    }
}
