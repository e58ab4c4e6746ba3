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
    private static final int PARCEL_BYTES = 200 << 10;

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

    /** Puts an item in line for a rank. Call it within {@link SharedFailure#attempt}. */
    void add(@Nullable T item, int rank) {
        if (rank < 0 || rank >= peers.size()) {
            throw refuse("An item is meant for rank " + rank + ", and the ranks are 0 to " + (peers.size() - 1)
                    + ": for a hash code, use Math.floorMod");
        }
        peers.get(rank).waiting.add(CodecCalls.present(item));
    }

    void addAll(Iterable<? extends T> items, ToIntFunction<? super T> rankOf) {
        for (T item : items) {
            add(item, rankOf.applyAsInt(CodecCalls.present(item)));
        }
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
        final List<T> waiting = new ArrayList<>();
        final List<T> received = new ArrayList<>();

        private int packed;
        private @Nullable Output parcel;
        private int sent;
        private byte @Nullable [] arrival;

        void pack() {
            if (parcel != null || packed == waiting.size()) {
                return;
            }
            int enough = Math.min(PARCEL_BYTES, ROUND_BYTES / 2 / peers.size());
            try {
                Output out = schema.begin();
                do {
                    schema.write(out, waiting.get(packed));
                } while (++packed < waiting.size() && out.size() < enough);
                schema.seal(out);
                parcel = out;
                sent = 0;
            } catch (IOException | RuntimeException e) {
                throw CodecCalls.cannotEncode(waiting.get(packed), e);
            }
        }

        int unsent() {
            return parcel == null ? 0 : parcel.size() - sent;
        }

        void send(int at, int count) {
            if (parcel != null) {
                System.arraycopy(parcel.bytes(), sent, outgoing, at, count);
                sent += count;
                parcel = unsent() == 0 ? null : parcel;
            }
        }

        /** Takes the next slice of a parcel, of which so many bytes were left before it. */
        @SuppressWarnings("unchecked") // The schema is the codec's.
        void receive(int at, int count, int left, int source) {
            if (count == 0) {
                return;
            }
            byte[] whole = Objects.requireNonNullElseGet(arrival, () -> new byte[left]);
            System.arraycopy(incoming, at, whole, whole.length - left, count);
            arrival = count == left ? null : whole;
            if (arrival == null) {
                try {
                    for (Input in = schema.open(whole); in.hasMore(); ) {
                        received.add((T) schema.read(in));
                    }
                } catch (IOException e) {
                    throw CodecCalls.cannotDecode(whole, source, e);
                }
            }
        }
    }
}
