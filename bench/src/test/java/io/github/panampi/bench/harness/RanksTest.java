package io.github.panampi.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import io.github.panampi.launch.Installations;
import io.github.panampi.launch.JavaJob;
import io.github.panampi.mpi.Mpi;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** The class is public for JMH. */
public class RanksTest {
    /** Benchmarks in each mode. */
    public static class Subjects {
        @Benchmark
        public void unnamed() {
            Ranks.mpi().world().barrier();
        }

        @Benchmark
        @BenchmarkMode(Mode.SingleShotTime)
        public void shots() {}

        @Benchmark
        @BenchmarkMode(Mode.Throughput)
        public void throughput() {}

        @Benchmark
        @BenchmarkMode(Mode.AverageTime)
        public void average() {}

        /** Each rank names a file of its own, which shows who writes. */
        static void main(String[] args) {
            Mpi.run(mpi -> Ranks.run(
                    mpi,
                    only("unnamed")
                            .resultFormat(ResultFormatType.JSON)
                            .result(Path.of(args[0], mpi.world().rank() + ".json")
                                    .toString())));
        }
    }

    private static ChainedOptionsBuilder only(String method) {
        return new OptionsBuilder().include("RanksTest.Subjects." + method);
    }

    private static void check(ChainedOptionsBuilder options) {
        Modes.requireSingleShots(options.build());
    }

    @Test
    void aModeThatRanksCannotRunTogetherIsRefused() {
        assertThatThrownBy(() -> check(only("average")))
                .hasMessageContaining("Subjects.average asks for the mode AverageTime");
        assertThatThrownBy(() -> check(only("throughput"))).hasMessageContaining("the mode Throughput");
        assertThatThrownBy(() -> check(only("shots").mode(Mode.SampleTime))).hasMessageStartingWith("The options ask");
    }

    @Test
    void singleShotsAreTheDefaultAndMayBeAskedFor() {
        assertThatCode(() -> check(only("unnamed"))).doesNotThrowAnyException();
        assertThatCode(() -> check(only("shots"))).doesNotThrowAnyException();
        assertThatCode(() -> check(only("average").mode(Mode.SingleShotTime))).doesNotThrowAnyException();
    }

    @Test
    void onlyRankZeroWritesTheResults(@TempDir Path folder, @TempDir Path logs) throws Exception {
        Path log = logs.resolve("output");
        Process job = new JavaJob(Installations.preferred(), 2)
                .jvmOptions(List.of("-XX:TieredStopAtLevel=1", "--sun-misc-unsafe-memory-access=allow"))
                .main(System.getProperty("java.class.path"), Subjects.class.getName(), List.of(folder.toString()))
                .processBuilder()
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(job.waitFor(Duration.ofMinutes(2)) && job.exitValue() == 0)
                    .as(Files.readString(log))
                    .isTrue();
        } finally {
            job.destroy();
        }

        assertThat(folder.toFile().list()).containsExactly("0.json");
        assertThat(JsonParser.parseString(Files.readString(folder.resolve("0.json")))
                        .getAsJsonArray())
                .hasSize(1);
    }
}
