package io.github.panampi.generator;

import static io.github.panampi.generator.Carrier.BUFFER;
import static io.github.panampi.generator.Carrier.HANDLE;
import static io.github.panampi.generator.Carrier.INT;
import static io.github.panampi.generator.Carrier.LONG;
import static io.github.panampi.generator.Carrier.POINTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class NeutralFunctionTest {
    private static NeutralFunction mpi(String c) {
        return NeutralFunction.of(Family.MPI, Prototype.parse(c));
    }

    private static NeutralFunction shmem(String c) {
        return NeutralFunction.of(Family.SHMEM, Prototype.parse(c));
    }

    @Test
    void onlyUserDataIsPassedAsASegment() {
        assertThat(mpi("int MPI_X(const void *buf, void *baseptr, int ranks[], MPI_File fh, MPI_Comm comm)")
                        .parameters())
                .containsExactly(BUFFER, POINTER, POINTER, POINTER, HANDLE);
    }

    @Test
    void theLocalSideOfAPutOrGetIsASegment() {
        assertThat(shmem("void shmem_ctx_int_put(shmem_ctx_t ctx, int *target, const int *source, size_t len, int pe)")
                        .parameters())
                .containsExactly(POINTER, POINTER, BUFFER, LONG, INT);
        assertThat(shmem("void pshmem_getmem_nbi(void *target, const void *source, size_t len, int pe)")
                        .parameters())
                .containsExactly(BUFFER, POINTER, LONG, INT);
    }

    @Test
    void countsAreWidenedOnlyWhenNoArrayChangesItsElementType() {
        NeutralFunction small = mpi("int MPI_X(void *buf, int count, const int counts[], int root)");

        assertThat(small.widenedIn(mpi("int MPI_X_c(void *buf, MPI_Count count, const int *counts, int root)")))
                .containsExactly(1);
        assertThat(small.widenedIn(mpi("int MPI_X_c(void *buf, MPI_Count count, const MPI_Count counts[], int root)")))
                .isEmpty();
    }

    @Test
    void aSignatureThatDiffersFromJextractsDescriptorIsRefused() {
        NeutralFunction barrier = mpi("int MPI_Barrier(MPI_Comm comm)");
        List<String> intHandle = List.of("C_INT", "C_INT");

        barrier.verify(Header.mpich(Path.of("prefix")), intHandle);
        assertThatThrownBy(() -> barrier.verify(Header.openMpi(Path.of("prefix")), intHandle))
                .hasMessageContainingAll("MPI_Barrier", "Open MPI");
    }

    @Test
    void anUnknownTypeIsRefusedByName() {
        assertThatThrownBy(() -> mpi("int MPI_X(MPI_Novelty novelty)")).hasMessageContaining("MPI_Novelty");
    }

    @Test
    void prototypesHaveOneSpellingForArraysAndPointers() {
        assertThat(Prototype.parse("int MPI_X(const int n, const int counts[], char *argv[], int ranges[][3], ...)"))
                .hasToString("int MPI_X(int n, const int* counts, char** argv, int* ranges, ...)");
    }
}
