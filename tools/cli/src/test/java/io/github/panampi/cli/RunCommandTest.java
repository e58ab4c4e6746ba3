package io.github.panampi.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RunCommandTest {
    private static final List<String> PIECES = List.of(
            "-n 2",
            "-n 3",
            "-n 0",
            "-n 010",
            "-n",
            "--mpi /opt",
            "--mpi",
            "-cp a:b",
            "-cp ${user.home}",
            "-cp \"q\"",
            "-cp ",
            "-jar",
            "-J-ea",
            "-J-Da=b,c",
            "-J-n",
            "-J",
            "-h",
            "--",
            "--verbose",
            "--check",
            "Main",
            "Main",
            "run",
            "@file",
            "");

    @Test
    void aPlainCommandLineMeansWhatItMeansToPicocli() {
        Random random = new Random(1);
        int plain = 0;
        for (int i = 0; i < 3000; i++) {
            List<String> words = new ArrayList<>(List.of("-n", "2"));
            random.ints(random.nextInt(6), 0, PIECES.size())
                    .forEach(piece -> words.addAll(List.of(PIECES.get(piece).split(" ", -1))));
            Optional<RunCommand> read = RunCommand.ofPlain(words);
            if (read.isPresent()) {
                plain++;
                String[] args = Stream.concat(Stream.of("run"), words.stream()).toArray(String[]::new);
                Object expected = Commands.commandLine(args)
                        .parseArgs(args)
                        .subcommand()
                        .commandSpec()
                        .userObject();
                assertThat(read.get())
                        .as("%s", words)
                        .usingRecursiveComparison()
                        .ignoringFields("spec")
                        .isEqualTo(expected);
            }
        }
        assertThat(plain).isGreaterThan(300);
    }
}
