package io.github.panampi.mpi.internal.request;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.HashSet;
import java.util.Set;

/**
 * What a finished operation has received into a copy, and the program has not asked for yet. An array changes only when
 * its request is awaited, so the copy stays until then, or until the collector shows that the request was dropped.
 */
final class UnreadResults extends PhantomReference<NativeOperation> {
    private static final long FEWEST_BYTES_TO_COLLECT = 256L << 20;

    private static final ReferenceQueue<NativeOperation> DROPPED = new ReferenceQueue<>();
    /** Its lock guards the two numbers too. */
    private static final Set<UnreadResults> ALL = new HashSet<>();

    private static long heldBytes;
    private static long collectAbove = FEWEST_BYTES_TO_COLLECT;

    private final Frame frame;

    private UnreadResults(NativeOperation operation, Frame frame) {
        super(operation, DROPPED);
        this.frame = frame;
    }

    /** Keeps an operation's frame, and frees those of the operations that have been dropped since. */
    static UnreadResults keep(Call call, NativeOperation operation, Frame frame) {
        while (DROPPED.poll() instanceof UnreadResults dropped) {
            call.recycle(dropped.take());
        }
        UnreadResults results = new UnreadResults(operation, frame);
        boolean collect;
        synchronized (ALL) {
            ALL.add(results);
            heldBytes += frame.keptBytes();
            collect = heldBytes > collectAbove;
            long twice = Math.max(FEWEST_BYTES_TO_COLLECT, 2 * heldBytes);
            collectAbove = collect ? twice : Math.min(collectAbove, twice);
        }
        if (collect) {
            // Native memory puts no pressure on the heap, so the collector might never look.
            System.gc();
        }
        return results;
    }

    /** Returns the frame, which is then the caller's to recycle. */
    Frame take() {
        clear();
        synchronized (ALL) {
            ALL.remove(this);
            heldBytes -= frame.keptBytes();
        }
        return frame;
    }
}
