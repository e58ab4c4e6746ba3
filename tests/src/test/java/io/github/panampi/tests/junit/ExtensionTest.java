package io.github.panampi.tests.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

class ExtensionTest {
    private Path journal;

    @BeforeEach
    void makeJournal(@TempDir Path folder) throws IOException {
        journal = Files.createFile(folder.resolve("journal"));
    }

    @Test
    void eachRankOfOneJobRunsTheWholeClassWithItsLifecycle() throws IOException {
        EngineExecutionResults results = run(Matrix.any(), selectClass(Subjects.Journal.class));

        results.allEvents().assertStatistics(all -> all.failed(0));
        results.testEvents().assertStatistics(tests -> tests.succeeded(8));
        assertThat(eventsOfEachProcess())
                .hasSize(3)
                .containsOnly("beforeAll ( inherited ) ( own ) ( a ) ( b ) afterAll");
    }

    @Test
    void theManualsExamplePassesOnEachRankCount() {
        run(Matrix.any(), selectClass(SumTest.class)).testEvents().assertStatistics(tests -> tests.succeeded(3));
    }

    @Test
    void selectingOneMethodRunsNoOtherInTheRanks() throws IOException {
        run(Matrix.any(), selectMethod(Subjects.Journal.class, "own"))
                .testEvents()
                .assertStatistics(tests -> tests.succeeded(2));

        assertThat(eventsOfEachProcess()).hasSize(3).containsOnly("beforeAll ( own ) afterAll");
    }

    @Test
    void failuresAreReportedUnderTheirTestsAndHideNoOtherTest() {
        Library library = Matrix.any();
        Events tests = run(library, selectClass(Subjects.Failing.class)).testEvents();

        tests.assertStatistics(all -> all.failed(3).aborted(1).succeeded(1));
        Throwable first = thrown(tests.failed()).getFirst();
        assertThat(first)
                .hasMessageStartingWith(library.installation().name() + ", 2 ranks: ")
                .hasMessageContaining("rank 1: java.lang.IllegalStateException: broken")
                .hasMessageContaining("rank 0 had not finished")
                .hasRootCauseMessage("java.lang.ArithmeticException: the root");
        assertThat(first.getStackTrace()[0].getMethodName()).isEqualTo("aRankFailsWhileItsPeerWaits");
        assertThat(first.getSuppressed()[0]).hasStackTraceContaining("Subjects$Failing.aRankFailsWhileItsPeerWaits");
        assertThat(thrown(tests.failed()).get(1)).hasMessageContainingAll("but was: <0>", "but was: <1>");
        assertThat(thrown(tests.failed()).get(2)).hasMessageContainingAll("status 7", "last words");
        assertThat(thrown(tests.aborted()).getFirst()).hasMessageContaining("not here");
    }

    @Test
    void aMessageThatIsLeftOverFailsTheTestThatLeftItAndNotTheNext() {
        Events tests = run(Matrix.any(), selectClass(Subjects.Leaving.class)).testEvents();

        tests.assertStatistics(all -> all.failed(1).succeeded(1));
        assertThat(thrown(tests.failed()).getFirst())
                .hasMessageContainingAll("rank 1: ", "4 bytes from rank 0 with tag 7");
    }

    @Test
    void theCheckerNamesTheLineThatLeftIt() {
        Events tests = run(Matrix.any(), selectClass(Subjects.LeavingUnderTheChecker.class))
                .testEvents();

        tests.assertStatistics(all -> all.failed(1).succeeded(1));
        assertThat(thrown(tests.failed()).getFirst())
                .hasMessageContainingAll("never received by rank 1", "leavesAMessage(Subjects.java:");
    }

    @Test
    void aTestThatHangsTimesOutAndShowsWhere() {
        assertThat(failures(Subjects.Hanging.class))
                .singleElement()
                .satisfies(failure -> assertThat(failure)
                        .hasMessageContaining("timed out after 10 s")
                        .hasStackTraceContaining("Subjects$Hanging.hangs"));
    }

    @Test
    void aBadExitStatusFailsTheClassThoughItsTestsPassed() {
        EngineExecutionResults results = run(Matrix.any(), selectClass(Subjects.BadExit.class));

        results.testEvents().assertStatistics(tests -> tests.succeeded(1));
        assertThat(thrown(results.containerEvents().failed()).getFirst()).hasMessageContaining("status 5");
    }

    @Test
    void failuresOfLifecycleMethodsAreReported() {
        assertThat(failures(Subjects.BadLifecycle.class))
                .anyMatch(failure -> failure.getMessage().contains("bad start"))
                .anyMatch(failure -> failure.getMessage().contains("bad end"));
    }

    @Test
    void aFailingDynamicTestFailsItsFactory() {
        assertThat(failures(Subjects.Factory.class).getFirst()).hasMessageContaining("expected: <1> but was: <2>");
    }

    @Test
    void aJobThatCannotStartShowsItsOutput() {
        assertThat(failures(Subjects.BadJvm.class).getFirst()).hasMessageContaining("NoSuchOption");
    }

    @Test
    void aRuntimeThatTheClassDoesNotTakeIsLeftUnopened() {
        EngineExecutionResults results = run(Matrix.any(), selectClass(Subjects.OwnRuntime.class));

        assertThat(thrown(results.allEvents().failed())).isEmpty();
        results.testEvents().assertStatistics(tests -> tests.succeeded(1));
    }

    @Matrix.EachMpi
    void aShmemClassRunsWhereThereIsOpenShmemAndIsSkippedElsewhere(Library library) {
        EngineExecutionResults results = run(library, selectClass(Subjects.OnShmem.class));

        assertThat(thrown(results.allEvents().failed())).isEmpty();
        results.testEvents().assertStatistics(tests -> tests.succeeded(library.hasShmem() ? 1 : 0));
        results.containerEvents().assertStatistics(classes -> classes.skipped(library.hasShmem() ? 0 : 1));
    }

    private List<Throwable> failures(Class<?> subject) {
        return thrown(run(Matrix.any(), selectClass(subject)).allEvents().failed());
    }

    private EngineExecutionResults run(Library library, DiscoverySelector selector) {
        return EngineTestKit.engine("junit-jupiter")
                .selectors(selector)
                .configurationParameter("panampi.test.libraries", library.file().toString())
                .configurationParameter(
                        "panampi.test.jvmOptions",
                        System.getProperty("panampi.test.jvmOptions") + " -D" + Subjects.JOURNAL + "=" + journal)
                .execute();
    }

    private static List<Throwable> thrown(Events events) {
        return events.map(event -> event.getRequiredPayload(TestExecutionResult.class)
                        .getThrowable()
                        .orElseThrow())
                .toList();
    }

    private Collection<String> eventsOfEachProcess() throws IOException {
        return Files.readAllLines(journal).stream()
                .map(line -> line.split(" ", 2))
                .collect(Collectors.groupingBy(
                        words -> words[0], Collectors.mapping(words -> words[1], Collectors.joining(" "))))
                .values();
    }
}
