package io.github.panampi.mpi.internal.codec;

import static io.github.panampi.mpi.internal.core.Native.onThisRank;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.CodecException;
import io.github.panampi.mpi.Pieces;
import io.github.panampi.mpi.internal.comm.Communicator;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One collective call on encoded values: the sizes go first, and then either the bytes or the reason for a failure. */
public final class ObjectCollective<T> {
    private final Communicator comm;
    private final Codec<T> codec;
    private final SharedFailure failure;

    public ObjectCollective(Communicator comm, Codec<T> codec) {
        comm.requireIntra("A collective call on objects");
        this.comm = comm;
        this.codec = Objects.requireNonNull(codec, "codec");
        failure = new SharedFailure(comm);
    }

    public T broadcast(@Nullable T value, int root) {
        boolean sending = comm.rank() == comm.root(root);
        byte[] bytes = sending ? encode(value) : new byte[0];
        int size = comm.broadcast(failure.announce(bytes.length), root);
        if (size == SharedFailure.FAILED) {
            throw failure.spread(root);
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
        List<byte[]> encoded = new ArrayList<>();
        if (comm.rank() == comm.root(root)) {
            failure.attempt(() -> onePerRank(values).forEach(value -> encoded.add(CodecCalls.encode(codec, value))));
        }
        int[] sizes = new int[comm.size()];
        Arrays.setAll(sizes, rank -> failure.announce(rank < encoded.size() ? encoded.get(rank).length : 0));
        comm.broadcast(Buf.of(sizes), root);
        if (sizes[0] == SharedFailure.FAILED) {
            throw failure.spread(root);
        }
        int total = total(sizes);
        ByteBuffer all = ByteBuffer.allocate(encoded.isEmpty() ? 0 : total);
        encoded.forEach(all::put);
        byte[] mine = new byte[sizes[comm.rank()]];
        comm.scatterV(encoded.isEmpty() ? null : pieces(all.array(), sizes), Buf.of(mine), root);
        return CodecCalls.decode(codec, mine, root);
    }

    public List<T> shuffle(Iterable<? extends T> items, ToIntFunction<? super T> rankOf) {
        Shuffle<T> shuffle = new Shuffle<>(comm, codec, failure);
        failure.attempt(() -> shuffle.addAll(items, rankOf));
        return shuffle.run();
    }

    public List<T> allToAll(List<? extends T> values) {
        Shuffle<T> shuffle = new Shuffle<>(comm, codec, failure);
        failure.attempt(() -> {
            int rank = 0;
            for (T value : onePerRank(values)) {
                shuffle.add(value, rank++);
            }
        });
        return shuffle.run();
    }

    /**
     * Combines the values of runs of neighbouring ranks on the first of each, and then those results on the root. So no rank
     * holds more values than the square root of their number.
     */
    public Optional<T> reduce(T value, BinaryOperator<T> function, int root) {
        comm.root(root);
        int run = (int) Math.ceil(Math.sqrt(comm.size()));
        List<T> held = Collections.singletonList(value);
        if (run < comm.size()) {
            held = combineOn(comm.rank() / run * run, held, function);
        }
        held = combineOn(root, held, function);
        failure.agree();
        return held.stream().findFirst();
    }

    public T allReduce(T value, BinaryOperator<T> function) {
        return broadcast(reduce(value, function, 0).orElse(null), 0);
    }

    /** Sends this rank's value, if it has one, and returns the combination of those that it gets, if any. */
    private List<T> combineOn(int rank, List<T> held, BinaryOperator<T> function) {
        Shuffle<T> shuffle = new Shuffle<>(comm, codec, failure);
        failure.attempt(() -> held.forEach(value -> shuffle.add(value, rank)));
        List<T> operands = shuffle.run();
        List<T> result = new ArrayList<>();
        failure.attempt(() -> operands.stream()
                .reduce((left, right) -> Objects.requireNonNull(
                        function.apply(left, right), "The function of a reduction returned null"))
                .ifPresent(result::add));
        return result;
    }

    private List<? extends T> onePerRank(@Nullable List<? extends T> values) {
        if (values == null || values.size() != comm.size()) {
            throw new CodecException(
                    "The list needs a value for each of " + comm.size() + " ranks, and has "
                            + (values == null ? "null" : values.size()) + onThisRank(),
                    null);
        }
        return values;
    }

    private byte[] encode(@Nullable T value) {
        byte[][] bytes = {new byte[0]};
        failure.attempt(() -> bytes[0] = CodecCalls.encode(codec, value));
        return bytes[0];
    }

    private int[] agreeOnSizes(byte[] bytes) {
        int[] sizes = comm.allGather(failure.announce(bytes.length));
        failure.check(sizes);
        return sizes;
    }

    private static int total(int[] sizes) {
        long total = Arrays.stream(sizes).asLongStream().sum();
        if (total > Output.LONGEST) {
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
