package io.github.panampi.mpi.internal.codec;

import static io.github.panampi.mpi.internal.core.Native.onThisRank;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.CodecException;
import io.github.panampi.mpi.Pieces;
import io.github.panampi.mpi.internal.comm.Communicator;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One collective call on encoded values: the sizes go first, and then either the bytes or the reason for a failure. */
public final class ObjectCollective<T> {
    /** Stands for the size of what a rank could not encode. */
    private static final int FAILED = -1;

    private final Communicator comm;
    private final Codec<T> codec;
    private @Nullable Throwable failure;

    public ObjectCollective(Communicator comm, Codec<T> codec) {
        comm.requireIntra("A collective call on objects");
        this.comm = comm;
        this.codec = Objects.requireNonNull(codec, "codec");
    }

    public T broadcast(@Nullable T value, int root) {
        boolean sending = comm.rank() == comm.root(root);
        byte[] bytes = sending ? encode(value) : new byte[0];
        int size = comm.broadcast(sizeOf(bytes), root);
        if (size == FAILED) {
            throw failureOf(root);
        }
        bytes = sending ? bytes : new byte[size];
        comm.broadcast(Buf.of(bytes), root);
        return sending ? Objects.requireNonNull(value) : CodecCalls.decode(codec, bytes, root);
    }

    public List<T> gather(T value, int root) {
        boolean receiving = comm.rank() == comm.root(root);
        byte[] bytes = encode(value);
        int[] sizes = agreeOnSizes(bytes);
        int total = total(sizes);
        Pieces<byte[]> all = receiving ? pieces(new byte[total], sizes) : null;
        comm.gatherV(Buf.of(bytes), all, root);
        return all == null ? List.of() : decodeEach(all);
    }

    public List<T> allGather(T value) {
        byte[] bytes = encode(value);
        int[] sizes = agreeOnSizes(bytes);
        Pieces<byte[]> all = pieces(new byte[total(sizes)], sizes);
        comm.allGatherV(Buf.of(bytes), all);
        return decodeEach(all);
    }

    public T scatter(@Nullable List<? extends T> values, int root) {
        List<byte[]> encoded = comm.rank() == comm.root(root) ? encodeEach(values) : List.of();
        int[] sizes = new int[comm.size()];
        Arrays.setAll(sizes, rank -> failure != null || encoded.isEmpty() ? FAILED : encoded.get(rank).length);
        comm.broadcast(Buf.of(sizes), root);
        if (sizes[0] == FAILED) {
            throw failureOf(root);
        }
        int total = total(sizes);
        ByteBuffer all = ByteBuffer.allocate(encoded.isEmpty() ? 0 : total);
        encoded.forEach(all::put);
        byte[] mine = new byte[sizes[comm.rank()]];
        comm.scatterV(encoded.isEmpty() ? null : pieces(all.array(), sizes), Buf.of(mine), root);
        return CodecCalls.decode(codec, mine, root);
    }

    /** Keeps a failure for later, since the other ranks are on their way into the call. */
    private byte[] encode(@Nullable T value) {
        try {
            return CodecCalls.encode(codec, value);
        } catch (CodecException | Error e) {
            failure = e;
            return new byte[0];
        }
    }

    private List<byte[]> encodeEach(@Nullable List<? extends T> values) {
        if (values == null || values.size() != comm.size()) {
            failure = new CodecException(
                    "The root needs a value for each of " + comm.size() + " ranks, and has "
                            + (values == null ? "null" : values.size()) + onThisRank(),
                    null);
            return List.of();
        }
        return values.stream().map(this::encode).toList();
    }

    private int sizeOf(byte[] bytes) {
        return failure == null ? bytes.length : FAILED;
    }

    private int[] agreeOnSizes(byte[] bytes) {
        int[] sizes = comm.allGather(sizeOf(bytes));
        for (int rank = 0; rank < sizes.length; rank++) {
            if (sizes[rank] == FAILED) {
                throw failureOf(rank);
            }
        }
        return sizes;
    }

    /** Tells every rank why one has failed, and returns what this one throws. */
    private CodecException failureOf(int culprit) {
        String reason = failure instanceof CodecException ? failure.getMessage() : String.valueOf(failure);
        byte[] text = String.valueOf(reason).getBytes(StandardCharsets.UTF_8);
        text = Arrays.copyOf(text, comm.broadcast(text.length, culprit));
        comm.broadcast(Buf.of(text), culprit);
        return switch (failure) {
            case null ->
                new CodecException(
                        "Rank " + culprit + " has sent nothing: " + new String(text, StandardCharsets.UTF_8), null);
            case Error error -> throw error;
            default -> (CodecException) failure;
        };
    }

    private static int total(int[] sizes) {
        long total = Arrays.stream(sizes).asLongStream().sum();
        if (total > Integer.MAX_VALUE - 8) {
            throw new CodecException(
                    "The ranks' values take " + total + " bytes together, and the limit is 2 GiB:"
                            + " send them one by one" + onThisRank(),
                    null);
        }
        return (int) total;
    }

    private static Pieces<byte[]> pieces(byte[] all, int[] sizes) {
        return Pieces.of(Buf.of(all), Arrays.stream(sizes).asLongStream().toArray());
    }

    private List<T> decodeEach(Pieces<byte[]> all) {
        return IntStream.range(0, all.size())
                .mapToObj(rank -> CodecCalls.decode(codec, all.get(rank).toArray(), rank))
                .toList();
    }
}
