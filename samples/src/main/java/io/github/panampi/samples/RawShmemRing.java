package io.github.panampi.samples;

import static io.github.panampi.shmem.raw.shmem_h.SHMEM_CMP_NE;
import static io.github.panampi.shmem.raw.shmem_h.shmem_barrier_all;
import static io.github.panampi.shmem.raw.shmem_h.shmem_free;
import static io.github.panampi.shmem.raw.shmem_h.shmem_long_g;
import static io.github.panampi.shmem.raw.shmem_h.shmem_long_p;
import static io.github.panampi.shmem.raw.shmem_h.shmem_long_wait_until;
import static io.github.panampi.shmem.raw.shmem_h.shmem_malloc;
import static io.github.panampi.shmem.raw.shmem_h.shmem_my_pe;
import static io.github.panampi.shmem.raw.shmem_h.shmem_n_pes;

import io.github.panampi.shmem.Shmem;
import java.lang.foreign.MemorySegment;

/** A ring on the raw bindings, which read as the C does. {@link Shmem#run} only starts and ends the library. */
public final class RawShmemRing {
    private RawShmemRing() {}

    /** Runs on any number of PEs. */
    public static void main(String[] args) {
        Shmem.run(_ -> {
            int me = shmem_my_pe();
            int pes = shmem_n_pes();
            MemorySegment token = shmem_malloc(Long.BYTES);
            if (token.equals(MemorySegment.NULL)) {
                throw new IllegalStateException("The symmetric heap is full");
            }
            shmem_long_p(token, 0, me);
            shmem_barrier_all();

            if (me != 0) {
                shmem_long_wait_until(token, SHMEM_CMP_NE(), 0);
            }
            shmem_long_p(token, shmem_long_g(token, me) + me + 1, (me + 1) % pes);
            shmem_barrier_all();

            if (me == 0) {
                long back = shmem_long_g(token, me);
                if (back != pes * (pes + 1L) / 2) {
                    throw new AssertionError("The token came back as " + back);
                }
                System.out.println("The token went around " + pes + " PEs and came back as " + back);
            }
            shmem_free(token);
        });
    }
}
