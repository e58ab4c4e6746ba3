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
    void rawMpiCallsThrowBeforeOpenAndAfterCloseOrEitherRawFinalize(Library library) {
        passes(Job.of(library, MpiProgram.class).args(library.abi().name()));
    }

    @Matrix.EachShmem
    void rawShmemCallsThrowBeforeOpenAndAfterCloseOrEitherRawFinalize(Library library) {
        passes(Job.of(library, ShmemProgram.class));
    }

    /** There is a rank for each way of closing. */
    private static void passes(Job job) {
        assertThat(job.ranks(3).run().assertSuccess().lines()).containsExactly(PASSED, PASSED, PASSED);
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
                switch (mpi.world().rank()) {
                    case 0 -> assertThat(raw.finalizeMpi()).isZero();
                    case 1 -> assertThat(raw.finalizePmpi()).isZero();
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
                switch (shmem.myPe()) {
                    case 0 -> shmem_h.shmem_finalize();
                    case 1 -> shmem_h.pshmem_finalize();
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
