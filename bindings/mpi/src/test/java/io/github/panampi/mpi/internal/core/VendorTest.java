package io.github.panampi.mpi.internal.core;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class VendorTest {
    @Test
    void aNameIsSplitFromItsVersion() {
        assertThat(Vendor.of("Open MPI 4.1.4")).isEqualTo(new Vendor("Open MPI", 4, 1, 4));
        assertThat(Vendor.of("Open MPI 6.0.0rc2")).isEqualTo(new Vendor("Open MPI", 6, 0, 0));
        assertThat(Vendor.of("MPICH 5.0a1")).isEqualTo(new Vendor("MPICH", 5, 0, 0));
        assertThat(Vendor.of("MVAPICH2 2.3.7")).isEqualTo(new Vendor("MVAPICH2", 2, 3, 7));
        assertThat(Vendor.of("Some MPI")).isEqualTo(new Vendor("Some MPI", 0, 0, 0));
    }

    @Test
    void versionsAreComparedAsNumbers() {
        assertThat(Vendor.of("Open MPI 4.1.4").isBefore(4, 1, 5)).isTrue();
        assertThat(Vendor.of("Open MPI 4.1.10").isBefore(4, 1, 5)).isFalse();
        assertThat(Vendor.of("MPICH 40.0").isMpich(4)).isFalse();
    }
}
