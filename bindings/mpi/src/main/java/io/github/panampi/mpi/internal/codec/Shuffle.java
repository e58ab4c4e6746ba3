package io.github.panampi.mpi.internal.codec;

import static io.github.panampi.mpi.internal.core.Native.refuse;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Pieces;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves items to other ranks in rounds of a few megabytes, so that neither their total size nor the number of ranks that
 * send to one is limited.
 *
 * <p>Items are encoded only when their turn comes, into one <i>parcel</i> for each rank. In a round the ranks announce how
 * much is left of each parcel, and then pass on a slice of it. Only a parcel with a long item takes several rounds. The
 * announcements also tell of failures, so the last of them covers the decoding too.
 */
final class Shuffle<T> {
    /** The most that a rank sends or receives in a round. */
    private static final int ROUND_BYTES = 8 << 20;
    /** A parcel of this size is still in the cache when it is copied. */
    private static final int PARCEL_BYTES = 128 << 10;

    private final Comm comm;
    private final Schema schema;
    private final SharedFailure failure;
    private final List<Peer> peers;
    private byte[] outgoing = new byte[0];
    private byte[] incoming = new byte[0];

    Shuffle(Comm comm, Codec<T> codec, SharedFailure failure) {
        this.comm = comm;
        this.schema = DerivedCodec.schemaOf(codec);
        this.failure = failure;
        peers = Stream.generate(() -> new Peer()).limit(comm.size()).toList();
    }

    /** Puts an item in line for a rank, which gets a copy even if it is this one. Call it within {@link SharedFailure#attempt}. */
    void add(@Nullable T item, int rank) {
        peer(rank).waiting.add(CodecCalls.present(item));
    }

    /** Does the same for many, except that those which stay on this rank are not copied. */
    void addAll(Iterable<? extends T> items, ToIntFunction<? super T> rankOf) {
        int own = comm.rank();
        if (items instanceof Collection<?> known) {
            // An even spread is usual, and growing the lists to it would allocate three times their size.
            int even = (int) Math.min(known.size(), known.size() * 17L / 16 / peers.size());
            for (int rank = 0; rank < peers.size(); rank++) {
                peers.get(rank).waiting.ensureCapacity(rank == own ? 0 : even);
                peers.get(rank).received.ensureCapacity(even);
            }
        }
        for (T item : items) {
            int rank = rankOf.applyAsInt(CodecCalls.present(item));
            Peer peer = peer(rank);
            (rank == own ? peer.received : peer.waiting).add(item);
        }
    }

    private Peer peer(int rank) {
        if (rank < 0 || rank >= peers.size()) {
            throw refuse("An item is meant for rank " + rank + ", and the ranks are 0 to " + (peers.size() - 1)
                    + ": for a hash code, use Math.floorMod");
        }
        return peers.get(rank);
    }

    /** Returns what has come, in the order of the senders' ranks and then of their items. */
    List<T> run() {
        int[] leaving = new int[peers.size()];
        int[] arriving = new int[peers.size()];
        while (true) {
            failure.attempt(() -> peers.forEach(Peer::pack));
            Arrays.setAll(leaving, rank -> failure.announce(peers.get(rank).unsent()));
            comm.allToAll(Buf.of(leaving), Buf.of(arriving));
            failure.check(arriving);
            int mostPeers = comm.allReduce(Math.max(busy(leaving), busy(arriving)), Op.MAX);
            if (mostPeers == 0) {
                break;
            }
            exchange(leaving, arriving, Math.max(1, ROUND_BYTES / mostPeers));
        }
        List<T> all = new ArrayList<>(
                peers.stream().mapToInt(peer -> peer.received.size()).sum());
        peers.forEach(peer -> all.addAll(peer.received));
        return all;
    }

    private static int busy(int[] sizes) {
        return (int) Arrays.stream(sizes).filter(size -> size > 0).count();
    }

    private void exchange(int[] leaving, int[] arriving, int slice) {
        long[] sends = slices(leaving, slice);
        long[] receives = slices(arriving, slice);
        outgoing = enlarged(outgoing, sends);
        incoming = enlarged(incoming, receives);
        for (int rank = 0, at = 0; rank < sends.length; at += (int) sends[rank++]) {
            peers.get(rank).send(at, (int) sends[rank]);
        }
        comm.allToAllV(pieces(outgoing, sends), pieces(incoming, receives));
        failure.attempt(() -> {
            for (int rank = 0, at = 0; rank < receives.length; at += (int) receives[rank++]) {
                peers.get(rank).receive(at, (int) receives[rank], arriving[rank], rank);
            }
        });
    }

    private static long[] slices(int[] sizes, int slice) {
        return Arrays.stream(sizes).mapToLong(size -> Math.min(size, slice)).toArray();
    }

    /** Leaves some room, since the next round is seldom of just the same size. */
    private static byte[] enlarged(byte[] buffer, long[] counts) {
        int total = (int) Arrays.stream(counts).sum();
        return total <= buffer.length ? buffer : new byte[total + total / 16];
    }

    private static Pieces<byte[]> pieces(byte[] buffer, long[] counts) {
        return Pieces.of(Buf.of(buffer).slice(0, Arrays.stream(counts).sum()), counts);
    }

    /** What goes to one rank, and what comes from it. */
    private final class Peer {
        final ArrayList<T> waiting = new ArrayList<>();
        final ArrayList<T> received = new ArrayList<>();

        private int packed;
        private Output parcel = new Output();
        private int sent;
        /** A parcel that takes several rounds to come. */
        private byte @Nullable [] arrival;

        void pack() {
            if (unsent() > 0 || packed == waiting.size()) {
                return;
            }
            int enough = Math.min(PARCEL_BYTES, ROUND_BYTES / 2 / peers.size());
            try (var _ = CodecCalls.encoding()) {
                schema.begin(parcel);
                sent = 0;
                do {
                    schema.write(parcel, waiting.get(packed));
                } while (++packed < waiting.size() && parcel.size() < enough);
                schema.seal(parcel);
            } catch (IOException | RuntimeException e) {
                throw CodecCalls.cannotEncode(waiting.get(packed), e);
            }
        }

        int unsent() {
            return parcel.size() - sent;
        }

        void send(int at, int count) {
            System.arraycopy(parcel.bytes(), sent, outgoing, at, count);
            sent += count;
            if (unsent() == 0 && sent > ROUND_BYTES / peers.size()) {
                // A long item has made it too large to keep.
                parcel = new Output();
                sent = 0;
            }
        }

        /** Takes the next slice of a parcel, of which so many bytes were left before it. */
        void receive(int at, int count, int left, int source) {
            if (arrival != null || count < left) {
                byte[] whole = Objects.requireNonNullElseGet(arrival, () -> new byte[left]);
                System.arraycopy(incoming, at, whole, whole.length - left, count);
                arrival = count < left ? whole : null;
                if (arrival == null) {
                    unpack(whole, 0, whole.length, source);
                }
            } else if (count > 0) {
                unpack(incoming, at, count, source);
            }
        }

        @SuppressWarnings("unchecked") // The schema is the codec's.
        private void unpack(byte[] bytes, int start, int length, int source) {
            try (var _ = CodecCalls.decoding()) {
                for (Input in = schema.open(bytes, start, length); in.hasMore(); ) {
                    received.add((T) schema.read(in));
                }
            } catch (IOException e) {
                throw CodecCalls.cannotDecode(length, source, e);
            }
        }
    }
}
