package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.SendMode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Objects between two ranks, whose size a receive cannot know when it is posted.
 *
 * <p>A notice of a known size takes their place on the program's communicator, so the library matches, orders, probes
 * and cancels it as any message. It has a byte for each object, from which a probe learns their number. It names the
 * parcel with the objects' bytes, which travels on a communicator of its own.
 */
final class ObjectPost {
    /** The one tag that no parcel has. */
    static final int SPARE_TAG = 0;

    /** Marks a notice. The sender's rank in the world and the parcel's number follow. */
    private static final int MARK = 0x4f424a31;

    private static final int HEADER = Integer.BYTES + Integer.BYTES + Long.BYTES;
    /** Above this, a standard send waits for its receive, or a fast sender would fill its memory. As in MPJ Express. */
    private static final int EAGER_BYTES = 128 * 1024;

    private static final AtomicLong NUMBERS = new AtomicLong();

    private ObjectPost() {}

    /** Returns the request of the notice. */
    static io.github.panampi.mpi.Request send(Comm comm, Slice objects, int dest, int tag, SendMode mode) {
        int peer = comm.peer(dest);
        if (dest == MPI.PROC_NULL) {
            return comm.typed().isend(Buf.of(new byte[0]), peer, tag);
        }
        long number = NUMBERS.getAndIncrement();
        byte[] bytes = Serial.write(objects);
        byte[] parcel = Arrays.copyOf(bytes, bytes.length + Long.BYTES);
        ByteBuffer.wrap(parcel).putLong(bytes.length, number);
        byte[] notice = noticeFor(objects);
        ByteBuffer.wrap(notice).putInt(MARK).putInt(Session.rank()).putLong(number);
        boolean waits = mode == SendMode.SYNCHRONOUS || (mode == SendMode.STANDARD && parcel.length > EAGER_BYTES);
        var request = comm.typed().isend(Buf.of(notice), peer, tag, waits ? SendMode.SYNCHRONOUS : SendMode.STANDARD);
        Session.parcels()
                .isend(Buf.of(parcel), comm.peers().inWorld(dest), tagOf(number))
                .close();
        return request;
    }

    static byte[] noticeFor(Slice objects) {
        return new byte[HEADER + objects.elements()];
    }

    /** Returns the number of objects that a notice of some length stands for. */
    static long objectsIn(long bytes) {
        return bytes == 0 ? 0 : bytes - HEADER;
    }

    /** Fetches the parcel that a notice names. */
    static void collect(byte[] notice, long length, Slice into) {
        ByteBuffer header = ByteBuffer.wrap(notice);
        if (length < HEADER || header.getInt() != MARK) {
            throw Errors.refuse("A message that was not sent as MPI.OBJECT cannot be received as that");
        }
        int sender = header.getInt();
        long number = header.getLong();
        byte[] parcel = Session.parcels().recvArray(Type.BYTE, sender, tagOf(number));
        // Tags come round again, so the parcel ends with its whole number.
        if (ByteBuffer.wrap(parcel).getLong(parcel.length - Long.BYTES) != number) {
            throw Errors.refuse("Rank " + sender + " has sent " + Session.largestTag()
                    + " messages of objects since one that was never received");
        }
        into.unwrap(parcel);
    }

    private static int tagOf(long number) {
        return 1 + (int) (number % Session.largestTag());
    }
}
