package mpi;

import io.github.panampi.mpi.ThreadLevel;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;

/**
 * Sends that go on after their call has returned: buffered ones, and the bytes of objects. Each has its own copy.
 *
 * <p>Many transports move a long message only while its sender is inside the library. So where the thread level allows,
 * a thread keeps testing them, and a receiver need not wait for the sender's next call.
 */
final class Outbox {
    private static final long REST_NANOS = 100_000;
    private static final int DETACHED = -1;
    private static final BlockingQueue<io.github.panampi.mpi.Request> UNDER_WAY = new LinkedBlockingQueue<>();

    private static volatile int attached = DETACHED;
    private static boolean hasCourier;

    private Outbox() {}

    static void attach(int bytes) {
        attached = bytes;
    }

    static void detach() {
        attached = DETACHED;
    }

    /** Refuses a buffered message that the program has made no room for. */
    static void checkRoom(long bytes) {
        int room = attached;
        if (room == DETACHED) {
            throw Errors.refuse("A buffered send needs a buffer: call MPI.Buffer_attach first");
        }
        if (bytes > room) {
            throw Errors.refuse("A message of " + bytes + " bytes does not fit the attached buffer of " + room);
        }
    }

    static void leave(io.github.panampi.mpi.Request send) {
        if (Session.mpi().threadLevel() != ThreadLevel.MULTIPLE) {
            send.close();
        } else if (!send.test()) {
            UNDER_WAY.add(send);
            hireCourier();
        }
    }

    private static synchronized void hireCourier() {
        if (!hasCourier) {
            Thread.ofPlatform().daemon().name("panampi-outbox").start(Outbox::deliver);
            hasCourier = true;
        }
    }

    private static void deliver() {
        try {
            while (true) {
                var send = UNDER_WAY.take();
                if (!send.test()) {
                    UNDER_WAY.add(send);
                    LockSupport.parkNanos(REST_NANOS);
                }
            }
        } catch (IllegalStateException | InterruptedException ending) {
            // The runtime is closing, and sees to the rest itself.
            UNDER_WAY.clear();
        }
    }
}
