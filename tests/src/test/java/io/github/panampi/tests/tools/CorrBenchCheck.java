package io.github.panampi.tests.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Runs each mistake of {@link CorrBench} as a job under the checker, and counts. It takes minutes, so it must be named. */
class CorrBenchCheck {
    @Test
    void wrongArgumentsThrow() {
        assertThat(run(CorrBench::wrongArguments)).containsOnlyKeys("exception");
    }

    @Test
    void mistakesInMessagesEndTheJob() {
        assertThat(run(CorrBench::messages)).containsOnlyKeys("checker");
    }

    @Test
    void mistakesInCollectivesEndTheJob() {
        assertThat(run(CorrBench::collectives)).containsOnlyKeys("exception", "checker");
    }

    @Test
    void mistakesInDatatypesEndTheJob() {
        assertThat(run(CorrBench::datatypes)).containsOnlyKeys("exception", "checker");
    }

    @Test
    void allButSixMistakesInWindowsAreFound() {
        assertThat(run(CorrBench::windows).get("missed"))
                .isSubsetOf(
                        "Misplaced-WinLock",
                        "Misplaced-WinFree-bufferFree",
                        "Missing-WinFence-2",
                        "WinCreate-invalidBuffer-2",
                        "WinCreate-overlap",
                        "WinFence-assert");
    }

    /** Returns the names of a part's programs, by what has come of them. */
    private static Map<String, List<String>> run(Consumer<CorrBench> part) {
        CorrBench bench = new CorrBench();
        part.accept(bench);
        Map<String, List<String>> found = new TreeMap<>();
        for (String names : bench.cases.keySet()) {
            Result job = Job.of(Matrix.any(), CorrBench.class)
                    .jvm("-Dpanampi.check=true")
                    .args(names)
                    .run();
            String said = job.stderr()
                    .lines()
                    .filter(line -> line.startsWith("panampi: "))
                    .findFirst()
                    .orElse("");
            String how = said.isEmpty()
                    ? "missed"
                    : said.contains("warning")
                            ? "warning"
                            : said.contains(" failed in thread ") ? "exception" : "checker";
            IO.println(names + ": " + said);
            assertThat(job.status() == 0).as("%s", job).isEqualTo(how.equals("missed") || how.equals("warning"));
            found.computeIfAbsent(how, _ -> new ArrayList<>()).addAll(List.of(names.split(" ", -1)));
        }

        found.forEach((how, names) -> IO.println(how + ": " + names.size()));
        return found;
    }
}
