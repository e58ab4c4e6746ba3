package io.github.panampi.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.launch.Installation;

class MatrixTest {
    @Matrix.EachMpi
    void theLibraryIsInstalledWithItsLauncher(Library library) {
        Installation installation = library.installation();

        assertThat(installation.abi()).isEqualTo(library.abi());
        assertThat(installation.shmem().isPresent()).isEqualTo(library.hasShmem());
        assertThat(installation.name())
                .startsWith(
                        switch (library) {
                            case OPENMPI4 -> "Open MPI 4.";
                            case OPENMPI5 -> "Open MPI 5.";
                            case MPICH4 -> "MPICH 4.";
                            case MPICH5, ABI5 -> "MPICH 5.";
                        });
    }
}
