package io.github.panampi.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.panampi.bench.harness.Measurement;
import io.github.panampi.bench.report.Results;
import io.github.panampi.bench.sample.Sums;
import io.github.panampi.launch.Installations;
import io.github.panampi.launch.JavaJob;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks that the benchmarks run and report. How fast they are is no test's business. */
class BenchTest {
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final String C1 = "-XX:TieredStopAtLevel=1";

    @TempDir
    Path out;

    @Test
    void theSampleComparesItsRivalsOnThreeRanks() throws Exception {
        Jobs.Ending job = Jobs.succeed(new JavaJob(Installations.preferred(), 3)
                .jvmOptions(List.of(C1, "--sun-misc-unsafe-memory-access=allow"))
                .main(CLASS_PATH, Sums.class.getName(), List.of())
                .processBuilder());

        assertThat(job.output().lines())
                .satisfiesExactly(
                        header -> assertThat(header).contains("ratio", "quartiles"),
                        baseline -> assertThat(baseline).matches(" +Sums +8 KiB +one call +[\\d.]+ .s"),
                        rival -> assertThat(rival).matches(" +two calls +[\\d.]+ .s +[\\d.]+ +[\\d.]+ - [\\d.]+ .*"));
    }

    @Test
    void aRunShowsProgressAndLeavesItsResultsAndAPlot() throws Exception {
        Jobs.Ending run = Jobs.succeed(bench("--quick", "--bytes", "1024", "-J" + C1, "pingpong", "WindowGet"));

        assertThat(run.output()).contains("1/2  PingPong", "2/2  WindowGet");
        Results results = Results.read(out.resolve("results.json"));
        assertThat(results.version()).isEqualTo(1);
        assertThat(results.measurements())
                .allMatch(each -> each.bytes() == 1024 && each.nanos() > 0)
                .allMatch(each -> each.ratioLow() <= each.ratio() && each.ratio() <= each.ratioHigh())
                .extracting(Measurement::benchmark, Measurement::rival)
                .contains(tuple("PingPong", "C"), tuple("PingPong", "heap"), tuple("WindowGet", "native"));
        String plot = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(out.resolve("plot.svg").toFile())
                .getDocumentElement()
                .getTextContent();
        assertThat(plot).contains(results.library(), "Latency", "1 KiB", "native memory");
    }

    @Test
    void aBenchmarkThatCannotRunIsRefusedBeforeAnyJob() throws Exception {
        Jobs.Ending run = Jobs.finish(bench("--python", out.resolve("python").toString(), "PingPong", "Mpi4py"));

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.output()).startsWith("bench: Mpi4py needs a Python that has mpi4py");
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void aRatioIsTheMedianOfEachTurnsOwn() {
        double[] baseline = {1, 10, 100, 1000, 10_000};
        double[] nanos = {5, 10, 400, 2000, 30_000};

        assertThat(Measurement.of("B", 8, "r", nanos, baseline, null))
                .isEqualTo(new Measurement("B", 8, "r", 400, 3, 2, 4, null));
    }

    private ProcessBuilder bench(String... arguments) {
        List<String> command = new ArrayList<>(List.of(JavaJob.java().toString(), C1, "-cp", CLASS_PATH));
        command.addAll(List.of(Bench.class.getName(), "--out", out.toString()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }
}
