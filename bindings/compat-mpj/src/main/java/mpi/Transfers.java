package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.SendMode;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The two ends of a message, for primitives, objects and packed data alike. */
final class Transfers {
    private Transfers() {}

    /** A send whose buffer has been checked. It reads the buffer each time that it is started. */
    static final class Send {
        private final Comm comm;
        private final mpjbuf.@Nullable Buffer packed;
        /** Empty for packed data. */
        private final Slice slice;

        private final int dest;
        private final int tag;
        private final SendMode mode;

        Send(
                Comm comm,
                @Nullable Object buffer,
                int offset,
                int count,
                Datatype type,
                int dest,
                int tag,
                SendMode mode) {
            this.comm = comm;
            this.packed = Packing.asPacked(buffer, type);
            this.slice = packed == null ? Slice.of(buffer, offset, count, type) : Slice.of(null, 0, 0, type);
            this.dest = dest;
            this.tag = tag;
            this.mode = mode;
        }

        void run() {
            if (mode == SendMode.BUFFERED || slice.holdsObjects()) {
                Errors.run(() -> begin().await());
            } else if (mode == SendMode.STANDARD) {
                Errors.run(() -> comm.typed().send(data(), comm.peer(dest), tag));
            } else {
                Errors.run(() -> comm.typed().send(data(), comm.peer(dest), tag, mode));
            }
        }

        Request.Active start() {
            return new Request.Active(Errors.get(this::begin), null);
        }

        private io.github.panampi.mpi.Request begin() {
            if (mode != SendMode.BUFFERED) {
                return post(mode);
            }
            Outbox.checkRoom(slice.holdsObjects() ? 0 : data().byteSize());
            // The typed API copies an array when a send starts, which is all that buffering takes.
            post(SendMode.STANDARD).close();
            return io.github.panampi.mpi.Request.of(CompletableFuture.completedFuture(true));
        }

        private io.github.panampi.mpi.Request post(SendMode how) {
            return slice.holdsObjects()
                    ? ObjectPost.send(comm, slice, dest, tag, mode)
                    : comm.typed().isend(data(), comm.peer(dest), tag, how);
        }

        private Buf<?> data() {
            return packed == null ? slice.data() : Packing.data(packed);
        }

        /** Sends and receives, in whichever order avoids a deadlock. */
        Status exchange(Receive receive, @Nullable Object into) {
            int source = comm.source(receive.source);
            return Errors.get(() -> {
                if (packed == null && !slice.holdsObjects()) {
                    Buf<?> data = slice.dataApartFrom(into);
                    return receive.finish(comm.typed()
                            .sendRecv(data, comm.peer(dest), tag, receive.room, source, Status.typedTag(receive.tag)));
                }
                var sending = begin();
                Status status = receive.run();
                sending.await();
                return status;
            });
        }
    }

    /** One receive, whose buffer has been checked. */
    static final class Receive {
        private final Comm comm;
        private final Datatype type;
        private final int count;
        private final int source;
        private final int tag;
        private final Buf<?> room;
        /** Takes so many bytes from the room to the program's buffer. */
        private final LongConsumer unload;

        Receive(Comm comm, @Nullable Object buffer, int offset, int count, Datatype type, int source, int tag) {
            this.comm = comm;
            this.type = type;
            this.count = count;
            this.source = source;
            this.tag = tag;
            mpjbuf.Buffer packed = Packing.asPacked(buffer, type);
            if (packed != null) {
                byte[] bytes = new byte[Math.max(count, packed.getCapacity())];
                room = Buf.of(bytes);
                unload = length -> Packing.fill(packed, bytes, (int) length);
                return;
            }
            Slice slice = Slice.upTo(buffer, offset, count, type);
            if (slice.holdsObjects()) {
                byte[] notice = ObjectPost.noticeFor(slice);
                room = Buf.of(notice);
                unload = length -> ObjectPost.collect(notice, length, slice);
            } else {
                Slice.Room primitives = slice.room();
                room = primitives.buf();
                unload = length -> primitives.keep(wholeElements(length, slice.base()));
            }
        }

        private static int wholeElements(long bytes, Base base) {
            if (bytes % base.wire.dataSize() != 0) {
                throw Errors.refuse("A message of " + bytes + " bytes was not sent as " + base);
            }
            return (int) (bytes / base.wire.dataSize());
        }

        Status run() {
            return Errors.get(() -> finish(comm.typed().recv(room, comm.source(source), Status.typedTag(tag))));
        }

        Request.Active start() {
            return new Request.Active(
                    Errors.get(() -> comm.typed().irecv(room, comm.source(source), Status.typedTag(tag))), this);
        }

        Status finish(io.github.panampi.mpi.Status arrived) {
            if (!arrived.cancelled() && source != MPI.PROC_NULL) {
                unload.accept(arrived.bytes());
            }
            return new Status(arrived, type, count);
        }
    }
}
