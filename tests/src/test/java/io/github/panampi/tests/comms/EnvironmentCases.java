package io.github.panampi.tests.comms;

import static io.github.panampi.tests.comms.Expect.misused;
import static io.github.panampi.tests.comms.Expect.refused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Environment;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Similarity;
import io.github.panampi.tests.support.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

abstract class EnvironmentCases {
    @Test
    void eachLibraryHasTheFeaturesThatTheManualLists(Mpi mpi) throws IOException {
        List<List<String>> table = Files.readAllLines(Project.root().resolve("docs/processes.md")).stream()
                .filter(line -> line.startsWith("| "))
                .map(line -> List.of(line.split("\\s*\\|\\s*")))
                .dropWhile(cells -> !cells.get(1).equals("`Feature`"))
                .limit(1 + Feature.values().length)
                .toList();
        int column = table.getFirst().indexOf(mpi.library().name());
        assertThat(column).as("the column of %s", mpi.library().name()).isPositive();
        Map<String, String> listed =
                table.stream().collect(Collectors.toMap(row -> row.get(1), row -> row.get(column)));
        for (Feature feature : Feature.values()) {
            assertThat(listed.get("`" + feature + "`").equals("yes"))
                    .as("%s", feature)
                    .isEqualTo(mpi.supports(feature));
        }
    }

    @Test
    void theLibraryDescribesItselfAndTheHost(Mpi mpi) throws IOException {
        Environment environment = mpi.environment();
        String name = mpi.library().name();
        String standard = name.startsWith("Open MPI") ? "3.1" : name.startsWith("MPICH 4") ? "4.0" : "5.0";
        assertThat(environment.standard()).hasToString(standard);
        assertThat(environment.libraryVersion()).contains(name.substring(name.lastIndexOf(' ') + 1));
        assertThat(Files.readString(Path.of("/proc/sys/kernel/hostname"))).startsWith(environment.processorName());
        assertThat(environment.processorName()).isNotEmpty();
        assertThat(environment.hardware().values()).isSubsetOf("true", "false");
    }

    @Test
    void theLauncherDescribesTheJob(Mpi mpi, Comm world) {
        Environment environment = mpi.environment();
        assertThat(environment.appNumber()).hasValue(0);
        assertThat(environment.universeSize().orElse(1)).isPositive();
        assertThat(environment.ioRank()).hasValue(Comm.ANY_SOURCE);
        assertThat(environment.timeIsGlobal()).isFalse();
        assertThat(environment.launch().getOrDefault("maxprocs", "" + world.size()))
                .isEqualTo("" + world.size());
        assertThat(mpi.parent()).isEmpty();
    }

    @Test
    void theLargestTagCarriesAMessage(Mpi mpi) {
        int tag = mpi.environment().largestTag();
        assertThat(tag).isGreaterThanOrEqualTo(32767);
        assertThat(mpi.self()
                        .sendRecv(Buf.of(new int[1]), 0, tag, Buf.of(new int[1]), 0, Comm.ANY_TAG)
                        .tag())
                .isEqualTo(tag);
    }

    @Test
    void theClockCountsSeconds(Mpi mpi) throws InterruptedException {
        long outerStart = System.nanoTime();
        double start = mpi.time();
        Thread.sleep(20);
        double elapsed = mpi.time() - start;
        assertThat(elapsed).isBetween(0.015, 1.1e-9 * (System.nanoTime() - outerStart));
        assertThat(mpi.environment().timeResolution()).isStrictlyBetween(0.0, 0.01);
    }

    @Test
    void onlyTheOpenerIsTheMainThread(Mpi mpi) {
        assertThat(mpi.isMainThread()).isTrue();
        assertThat(CompletableFuture.supplyAsync(mpi::isMainThread).join()).isFalse();
    }

    @Test
    void aHandleLeadsBackToItsCommunicator(Mpi mpi, Comm world) {
        assertThat(mpi.adopt(world.nativeHandle())).isSameAs(world);
        assertThat(mpi.adopt(mpi.self().nativeHandle())).isSameAs(mpi.self());
        Comm owner = world.dup();
        try (Comm borrowed = mpi.adopt(owner.nativeHandle())) {
            assertThat(borrowed.compare(owner)).isEqualTo(Similarity.IDENTICAL);
            assertThat(mpi.adopt(owner.nativeHandle())).isSameAs(borrowed);
            misused("does not own", borrowed::disconnect);
        }
        Comm borrowed = mpi.adopt(owner.nativeHandle());
        assertThat(borrowed.allReduce(1, Op.SUM)).isEqualTo(world.size());
        owner.close();
        misused("is closed", borrowed::barrier);
    }

    @Test
    void aNumberThatIsNoHandleIsRefused(Mpi mpi, Comm world) {
        assumeTrue(world.size() == 1, "More ranks would only repeat this");
        Comm gone = world.dup();
        long stale = gone.nativeHandle();
        gone.close();
        for (long handle : new long[] {0, 1, -1, 12345, 0x7f0000001000L, stale}) {
            refused("is not a communicator", () -> mpi.adopt(handle));
        }
    }
}
