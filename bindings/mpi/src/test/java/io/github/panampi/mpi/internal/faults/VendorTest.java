package io.github.panampi.mpi.internal.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VendorTest {
    /** What the libraries of the test suite say of themselves. */
    private static final List<String> SUPPORTED = List.of(
            "Open MPI v4.1.4, package: Debian OpenMPI",
            "Open MPI v5.0.11, package: Open MPI Distribution",
            "MPICH Version:\t4.0.2\nMPICH Device:\tch4:ucx\n",
            "MPICH Version:      5.0.2\nMPICH Device:       ch4:ofi,ucx\n");

    @Test
    void aBannerGivesTheNameAndTheVersion() {
        assertThat(SUPPORTED.stream().map(Vendor::of))
                .containsExactly(
                        new Vendor("Open MPI 4.1.4", 4, 1, 4, false), new Vendor("Open MPI 5.0.11", 5, 0, 11, false),
                        new Vendor("MPICH 4.0.2", 4, 0, 2, true), new Vendor("MPICH 5.0.2", 5, 0, 2, true));
    }

    @Test
    void whatIsMissingOfAVersionCountsAsZero() {
        assertThat(Vendor.of("Open MPI v6.0.0rc2")).isEqualTo(new Vendor("Open MPI 6.0.0rc2", 6, 0, 0, false));
        assertThat(Vendor.of("MPICH 5.0a1")).isEqualTo(new Vendor("MPICH 5.0a1", 5, 0, 0, false));
        assertThat(Vendor.of("MVAPICH2 2.3.7")).isEqualTo(new Vendor("MVAPICH2 2.3.7", 2, 3, 7, false));
        assertThat(Vendor.of("Some MPI")).isEqualTo(new Vendor("Some MPI", 0, 0, 0, false));
    }

    @Test
    void onlyTheDeviceTellsOfUcx() {
        assertThat(Vendor.of("MPICH 4.0\n--with-device=ch4:ofi --without-ucx").usesUcx())
                .isFalse();
    }

    @Test
    void versionsCompareByTheirNumbers() {
        assertThat(Vendor.of("Open MPI 4.1.4").faults()).contains(Fault.RDMA_SWAP_CRASHES);
        assertThat(Vendor.of("Open MPI 4.1.10").faults()).doesNotContain(Fault.RDMA_SWAP_CRASHES);
        assertThat(Vendor.of("MPICH 40.0").faults()).doesNotContain(Fault.FINALIZE_STOPS_SERVING);
    }

    @Test
    void aDerivativesVersionIsNotTakenForThatOfMpich() {
        assertThat(Vendor.of("MVAPICH 4.0").faults())
                .contains(
                        Fault.INTER_BROADCAST_MISROUTED,
                        Fault.PERSISTENT_COLLECTIVES_REPEAT,
                        Fault.ACCUMULATE_MISPLACES_PAIRS,
                        Fault.UNRECEIVED_MESSAGE_CRASHES)
                .doesNotContain(Fault.FINALIZE_STOPS_SERVING, Fault.TARGET_GAPS_CRASH)
                .isEqualTo(Vendor.of("MVAPICH 5.0").faults());
        assertThat(Vendor.of("MVAPICH Version: 4.0\nMVAPICH Device: ch4:ucx ofi\n")
                        .faults())
                .contains(Fault.LAST_MESSAGE_CRASHES)
                .doesNotContain(Fault.NO_WAY_TO_OTHER_JOBS);
    }

    /** After a library is dropped, this names the faults that can go, each with its remedy. */
    @Test
    void everyFaultBelongsToASupportedLibrary() {
        Stream<String> outsideCi = Stream.of(
                "MPICH Version: 4.2.1\nMPICH Device: ch4:ucx\n", "Intel(R) MPI Library 2021.17 for Linux* OS");
        assertThat(Stream.concat(SUPPORTED.stream(), outsideCi).flatMap(banner -> Vendor.of(banner).faults().stream()))
                .contains(Fault.values());
    }

    @Test
    void aDerivativeOfOpenMpiHasTheFaultsOfItsGeneration() {
        for (String banner :
                List.of("FUJITSU MPI Library 4.0.0 (4.0.1fj4.0.0)", "Open MPI v10.4.0.03rtm0, package: IBM")) {
            assertThat(Vendor.of(banner).asOpenMpi(false).faults())
                    .isEqualTo(Vendor.of("Open MPI 4.1.4").faults());
        }
        assertThat(Vendor.of("Open MPI 4.1.6").asOpenMpi(false).patch()).isEqualTo(6);
    }
}
