package io.github.panampi.shmem;

import static io.github.panampi.shmem.internal.core.Native.RUNTIME;
import static io.github.panampi.shmem.internal.core.Native.enter;
import static io.github.panampi.shmem.internal.core.Native.onThisPe;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Pending;
import io.github.panampi.lifecycle.memory.ScopeMemory;
import io.github.panampi.lifecycle.tools.OwnWork;
import io.github.panampi.shmem.internal.core.Progress;
import io.github.panampi.shmem.internal.heap.Allocation;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_test_lock;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_clear_lock;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_set_lock;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_test_lock;
import io.github.panampi.tool.Span;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A lock that one thread of one PE holds at a time. It is not reentrant.
 *
 * {@snippet :
 * try (SymLock.Held _ = lock.acquire()) {
 *     total.put(0, total.get(0, 0) + mine, 0);
 * }
 * }
 */
public final class SymLock implements AutoCloseable {
    /** Version 4 keeps a PE's locks in one list, which only one thread may be in. */
    private static final Object LIBRARY = new Object();

    /** One stay inside a lock. */
    public sealed interface Held extends AutoCloseable permits Hold {
        /**
         * Completes the default context's updates, and lets the next PE in ({@code shmem_clear_lock}). Closing again
         * does nothing.
         */
        @Override
        void close();
    }

    private final Allocation word;
    /** The library knows PEs, not threads. */
    private final Semaphore turn = new Semaphore(1, true);

    private final AtomicReference<@Nullable Hold> current = new AtomicReference<>();

    SymLock(Allocation word) {
        this.word = word;
    }

    /**
     * Waits for the lock ({@code shmem_set_lock}).
     *
     * @throws IllegalStateException if this thread holds it already
     */
    public Held acquire() {
        try (Call call = enter()) {
            call.use(word);
            Hold hold = current.get();
            if (hold != null && hold.thread.equals(Thread.currentThread())) {
                throw new IllegalStateException(
                        "This thread holds the lock already, and would wait for itself" + onThisPe());
            }
        }
        turn.acquireUninterruptibly();
        return take(true).orElseThrow();
    }

    /** Takes the lock if it is free ({@code shmem_test_lock}). It is safe to poll with. */
    public Optional<Held> tryAcquire() {
        word.checkOpen();
        return turn.tryAcquire() ? take(false) : Optional.empty();
    }

    private Optional<Held> take(boolean wait) {
        Hold hold = null;
        try (Call call = enter();
                var _ = wait && word.heap.concurrent ? OwnWork.begin(Span.Kind.WAITING, "shmem_set_lock") : null) {
            call.use(word);
            if (wait && !word.heap.concurrent) {
                shmem_set_lock.call(word.address);
            } else if (!poll(wait)) {
                return Optional.empty();
            }
            hold = new Hold();
            current.set(hold);
            RUNTIME.pending().add(call, hold);
            return Optional.of(hold);
        } finally {
            if (hold == null) {
                turn.release();
            }
        }
    }

    private boolean poll(boolean wait) {
        for (boolean first = true; first || wait; first = false) {
            synchronized (LIBRARY) {
                if ((first ? shmem_test_lock.call(word.address) : pshmem_test_lock.call(word.address)) == 0) {
                    return true;
                }
            }
            Progress.make();
        }
        return false;
    }

    /** Lets go of the lock if this PE holds it, and frees it together with all other PEs ({@code shmem_free}). */
    @Override
    public void close() {
        Hold hold = current.get();
        try {
            if (hold != null) {
                hold.close();
            }
        } finally {
            word.close();
        }
    }

    /** A pending operation, so that the runtime lets go of it before any collective clean-up that a waiter would miss. */
    private final class Hold extends Pending implements Held {
        final Thread thread = Thread.currentThread();

        @Override
        public void close() {
            if (RUNTIME.usable() && equals(current.get())) {
                try (Call call = enter()) {
                    conclude(call);
                }
            }
        }

        @Override
        protected void conclude(Call call) {
            if (!current.compareAndSet(this, null)) {
                return;
            }
            RUNTIME.pending().remove(call, this);
            try {
                // Version 4 would let the next PE in with this one's puts still under way.
                word.heap.standard.flush();
                word.heap.standard.deliver(call);
            } finally {
                synchronized (LIBRARY) {
                    shmem_clear_lock.call(word.address);
                }
                turn.release();
            }
        }

        @Override
        protected boolean holds(ScopeMemory memory) {
            return false;
        }

        @Override
        protected boolean abandoned() {
            return false;
        }

        @Override
        protected void abandon(Call call) {
            conclude(call);
        }
    }
}
