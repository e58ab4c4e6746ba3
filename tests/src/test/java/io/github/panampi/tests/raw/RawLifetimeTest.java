package io.github.panampi.tests.raw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.raw.neutral.Abi;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.raw.shmem_h;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Raw calls work only while the runtime is open, however it is closed. A launcher fails a job that skips finalize. */
class RawLifetimeTest {
    private static final String PASSED = "passed";

    @Matrix.EachMpi
    void rawMpiCallsThrowBeforeOpenAndAfterClose(Library library) {
        passes(library, MpiProgram.class, library.abi().name(), "close");
    }

    @Matrix.EachMpi
    void aRawMpiFinalizeClosesTheRuntime(Library library) {
        passes(library, MpiProgram.class, library.abi().name(), "MPI_Finalize");
        passes(library, MpiProgram.class, library.abi().name(), "PMPI_Finalize");
    }

    @Matrix.EachShmem
    void rawShmemCallsThrowBeforeOpenAndAfterClose(Library library) {
        passes(library, ShmemProgram.class, "close");
    }

    @Matrix.EachShmem
    void aRawShmemFinalizeClosesTheRuntime(Library library) {
        passes(library, ShmemProgram.class, "shmem_finalize");
        passes(library, ShmemProgram.class, "pshmem_finalize");
    }

    private static void passes(Library library, Class<?> program, String... args) {
        assertThat(Job.of(library, program).args(args).run().assertSuccess().lines())
                .containsExactly(PASSED, PASSED);
    }

    private static void isRefused(ThrowingCallable call, String reason) {
        assertThatIllegalStateException().isThrownBy(call).withMessageContaining(reason);
    }

    static final class MpiProgram {
        public static void main(String[] args) {
            var raw = new RawMpi(Abi.valueOf(args[0]));
            isRefused(raw::barrier, "not open");
            try (Mpi mpi = Mpi.open()) {
                Scope scope = mpi.scope();
                assertThat(raw.barrier()).isZero();
                switch (args[1]) {
                    case "MPI_Finalize" -> assertThat(raw.finalizeMpi()).isZero();
                    case "PMPI_Finalize" -> assertThat(raw.finalizePmpi()).isZero();
                    default -> mpi.close();
                }
                assertThat(scope.scope().isAlive()).isFalse();
                isRefused(raw::barrier, "closed");
                isRefused(raw::pcontrol, "closed");
                isRefused(raw::finalizeMpi, "closed");
                isRefused(mpi::world, "closed");
            }
            System.out.println(PASSED);
        }
    }

    static final class ShmemProgram {
        public static void main(String[] args) {
            isRefused(shmem_h::shmem_barrier_all, "not open");
            try (Shmem shmem = Shmem.open()) {
                shmem_h.shmem_barrier_all();
                switch (args[0]) {
                    case "shmem_finalize" -> shmem_h.shmem_finalize();
                    case "pshmem_finalize" -> shmem_h.pshmem_finalize();
                    default -> shmem.close();
                }
                isRefused(shmem_h::shmem_barrier_all, "closed");
                isRefused(shmem_h::shmem_quiet, "closed");
                isRefused(shmem_h::SHMEM_CTX_DEFAULT, "closed");
                isRefused(shmem::barrierAll, "closed");
            }
            System.out.println(PASSED);
        }
    }
}
