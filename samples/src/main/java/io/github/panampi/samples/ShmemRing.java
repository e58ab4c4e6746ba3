package io.github.panampi.samples;

import io.github.panampi.memory.Buf;
import io.github.panampi.shmem.Cmp;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.SignalOp;
import io.github.panampi.shmem.SymLongs;

/** A token goes once around the PEs by puts with a signal, and each adds its number to it. */
public final class ShmemRing {
    private ShmemRing() {}

    /** Runs on any number of PEs. */
    public static void main(String[] args) {
        Shmem.run(shmem -> {
            int me = shmem.myPe();
            int pes = shmem.peCount();
            int next = (me + 1) % pes;
            SymLongs token = shmem.longs(1);
            SymLongs arrived = shmem.longs(1);

            if (me != 0) {
                arrived.signalWaitUntil(0, Cmp.EQ, 1);
            }
            long[] passed = {(me == 0 ? 0 : token.get(0, me)) + me + 1};
            token.putSignal(0, Buf.of(passed), arrived, 0, SignalOp.SET, 1, next);

            if (me == 0) {
                arrived.signalWaitUntil(0, Cmp.EQ, 1);
                long back = token.get(0, me);
                if (back != pes * (pes + 1L) / 2) {
                    throw new AssertionError("The token came back as " + back);
                }
                System.out.println("The token went around " + pes + " PEs and came back as " + back);
            }
        });
    }
}
