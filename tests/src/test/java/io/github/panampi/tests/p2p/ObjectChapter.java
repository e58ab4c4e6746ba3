package io.github.panampi.tests.p2p;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.CodecException;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Message;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.ValueRequest;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.BinaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

abstract class ObjectChapter extends OnARing {
    record Order(int rank, List<String> items) implements Serializable {}

    record Row(long key, String name) {}

    private static final Codec<Row> ROWS = Codec.of(Row.class);
    private static final Codec<Order> ORDERS = Codec.serialized(Order.class);
    private static final Codec<String> TEXT = Codec.utf8();
    private static final String UNPAIRED = "half \uD83D";

    /** Is empty for rank 0, and longer for each further rank. */
    private static String text(int rank) {
        return "é😀".repeat(rank * 20_000);
    }

    private List<String> texts() {
        return IntStream.range(0, world.size()).mapToObj(ObjectChapter::text).toList();
    }

    @Test
    void textIsPlainUtf8OnTheWire() {
        Request sent = world.isendObject("é😀", TEXT, next, 0);
        assertArrayEquals("é😀".getBytes(StandardCharsets.UTF_8), world.recvArray(Type.BYTE, previous, 0));
        sent.await();
    }

    @Test
    void objectsFromAnySourceTellTheirSender() {
        if (me > 0) {
            world.sendObject(new Order(me, List.of(text(me))), ORDERS, 0, 0);
        }
        for (int i = 1; me == 0 && i < world.size(); i++) {
            Message message = world.mprobe(Comm.ANY_SOURCE, 0);
            int source = message.status().source();
            assertEquals(new Order(source, List.of(text(source))), message.recvObject(ORDERS));
        }
        assertSays(IllegalArgumentException.class, "PROC_NULL", () -> world.recvObject(TEXT, Comm.PROC_NULL, 0));
    }

    @Test
    void aMessageThatCannotBeDecodedIsUsedUpAndTheNextArrives() {
        List<Request> sent =
                List.of(world.isend(Buf.of(new byte[] {'a', -1}), next, 0), world.isendObject("fine", TEXT, next, 0));
        assertSays(CodecException.class, "2 bytes from rank " + previous, () -> world.recvObject(TEXT, previous, 0));
        assertEquals("fine", world.recvObject(TEXT, previous, 0));
        Request.awaitAll(sent);
    }

    @Test
    void valuesOfDifferentSizesAreBroadcastGatheredAndScatteredFromEveryRoot() {
        for (int root = 0; root < world.size(); root++) {
            assertEquals(text(root), world.broadcastObject(me == root ? text(me) : null, TEXT, root));
            assertEquals(me == root ? texts() : List.of(), world.gatherObjects(text(me), TEXT, root));
            assertEquals(text(me), world.scatterObjects(me == root ? texts() : null, TEXT, root));
        }
        assertEquals(texts(), world.allGatherObjects(text(me), TEXT));
    }

    @Test
    void aRankThatCannotEncodeFailsTheCallOnAllRanks() {
        int last = world.size() - 1;
        String value = me == last ? UNPAIRED : "fine";
        List<String> values = new ArrayList<>(texts());
        values.set(last, UNPAIRED);
        assertSays(CodecException.class, "surrogate at index 5", () -> world.broadcastObject(value, TEXT, last));
        assertSays(CodecException.class, "(on rank " + last + ")", () -> world.gatherObjects(value, TEXT, 0));
        assertSays(CodecException.class, "(on rank " + last + ")", () -> world.allGatherObjects(value, TEXT));
        assertSays(CodecException.class, "surrogate", () -> world.scatterObjects(values, TEXT, 0));
        assertSays(CodecException.class, "and has 0", () -> world.scatterObjects(List.of(), TEXT, 0));
        assertSays(CodecException.class, "null", () -> world.broadcastObject(null, TEXT, 0));
        assertEquals("after", world.broadcastObject("after", TEXT, 0));
    }

    @Test
    void aPendingObjectReceiveTakesALongMessageWhileItsRankSends() {
        Row big = new Row(me, "x".repeat(3_000_000));
        ValueRequest<Row> later = world.irecvObject(ROWS, previous, 0);
        world.sendObject(big, ROWS, next, 0);
        assertEquals(new Row(previous, big.name), later.get());
        assertSame(later.get(), later.get());
    }

    @Test
    void objectReceivesMatchInTheOrderInWhichTheyWereStarted() {
        List<ValueRequest<String>> pending = IntStream.range(0, 200)
                .mapToObj(i -> world.irecvObject(TEXT, i % 2 == 0 ? previous : Comm.ANY_SOURCE, Comm.ANY_TAG))
                .toList();
        assertFalse(pending.getFirst().test());
        world.barrier();
        for (int i = 0; i < 200; i++) {
            world.sendObject("x".repeat(i * 50), TEXT, next, i);
        }
        Request last = world.isendObject("last", TEXT, next, 0);
        assertEquals("last", world.recvObject(TEXT, previous, 0));
        assertEquals("x".repeat(199 * 50), pending.getLast().get());
        Request.awaitAll(pending);
        for (int i = 0; i < 200; i++) {
            assertEquals("x".repeat(i * 50), pending.get(i).get());
            assertEquals(i, pending.get(i).await().tag());
        }
        last.await();
    }

    @Test
    void anObjectReceiveCanBeCancelledOrClosedAndTellsWhatItCannotDecode() {
        ValueRequest<Row> cancelled = world.irecvObject(ROWS, previous, 0);
        cancelled.cancel();
        assertThrows(CancellationException.class, cancelled::get);
        world.irecvObject(ROWS, previous, 0).close();
        assertSays(IllegalArgumentException.class, "PROC_NULL", () -> world.irecvObject(ROWS, Comm.PROC_NULL, 0));
        assertSays(IllegalArgumentException.class, "not a rank", () -> world.irecvObject(ROWS, world.size(), 0));
        world.barrier();

        record NewerRow(long key, String name, int added) {}
        ValueRequest<NewerRow> newer = world.irecvObject(Codec.of(NewerRow.class), previous, 0);
        world.sendObject(new Row(1, "old"), ROWS, next, 0);
        assertEquals(previous, newer.await().source());
        assertSays(CodecException.class, "another version", newer::get);
        assertSays(CodecException.class, "Row(long key, String name, int added)", newer::get);
    }

    @Test
    void anObjectReceiveMayTimeOutAndBecomeAFuture() throws Exception {
        ValueRequest<Row> timed = world.irecvObject(ROWS, previous, 0);
        ValueRequest<Row> composed = world.irecvObject(ROWS, previous, 1);
        ValueRequest<Row> cancelled = world.irecvObject(ROWS, previous, 2);
        assertEquals(Optional.empty(), timed.await(Duration.ofMillis(5)));
        CompletableFuture<Long> key = composed.toFuture().thenApply(_ -> composed.get().key);
        assertTrue(cancelled.toFuture().cancel(false));
        assertThrows(CancellationException.class, cancelled::get);
        world.barrier();

        List<Request> sent = List.of(
                world.isendObject(new Row(me, "timed"), ROWS, next, 0),
                world.isendObject(new Row(me, text(9)), ROWS, next, 1));
        assertEquals(previous, key.get());
        assertEquals(previous, timed.await(Duration.ofMinutes(1)).orElseThrow().source());
        assertEquals(new Row(previous, "timed"), timed.get());
        Request.awaitAll(sent);
    }

    /** Rank 1 has none. Rank 0's take several rounds, and one of them alone does. */
    private static List<Row> rowsOf(int rank) {
        SplittableRandom random = new SplittableRandom(rank);
        return IntStream.range(0, rank == 0 ? 30_000 : rank == 1 ? 0 : 500)
                .mapToObj(i -> new Row(random.nextLong(), i == 777 ? "é".repeat(9 << 20) : "row " + i + " of " + rank))
                .toList();
    }

    @Test
    void aShuffleKeepsTheOrderOfRanksAndOfItems() {
        List<Row> all = IntStream.range(0, world.size())
                .boxed()
                .flatMap(rank -> rowsOf(rank).stream())
                .toList();
        for (ToIntFunction<Row> rankOf :
                List.<ToIntFunction<Row>>of(row -> Math.floorMod(row.key, world.size()), _ -> world.size() - 1)) {
            List<Row> expected =
                    all.stream().filter(row -> rankOf.applyAsInt(row) == me).toList();
            assertTrue(expected.equals(world.shuffle(rowsOf(me), ROWS, rankOf)));
        }
        assertEquals(List.of(), world.shuffle(List.of(), ROWS, _ -> 0));
        assertSame(all.getFirst(), world.shuffle(all, ROWS, _ -> me).getFirst());
    }

    @Test
    void everyRankSendsEveryRankAValueWithAnyCodec() {
        assertEquals(Collections.nCopies(world.size(), text(me)), world.allToAllObjects(texts(), TEXT));
        assertEquals(texts(), world.allToAllObjects(Collections.nCopies(world.size(), text(me)), TEXT));
    }

    @Test
    void objectsAreReducedInRankOrderAndTheirOriginalsStayAsTheyWere() {
        String joined = String.join("", texts());
        for (int root = 0; root < world.size(); root++) {
            assertEquals(
                    me == root ? Optional.of(joined) : Optional.empty(),
                    world.reduceObject(text(me), TEXT, String::concat, root));
        }
        record Ranks(List<Integer> all) {}
        Ranks mine = new Ranks(List.of(me));
        Ranks reduced = world.allReduceObject(mine, Codec.of(Ranks.class), (left, right) -> {
            left.all.addAll(right.all);
            return left;
        });
        assertEquals(IntStream.range(0, world.size()).boxed().toList(), reduced.all);
    }

    /** The rank that fails throws its own exception, and the others tell of it. */
    private void assertFailsOn(int culprit, Class<? extends Throwable> own, String text, Executable call) {
        assertSays(me == culprit ? own : CodecException.class, text, call);
        assertEquals(world.size(), world.allReduceObject(1, Codec.of(Integer.class), Integer::sum));
    }

    @Test
    void aFailureOnOneRankOfAShuffleReachesAll() {
        int last = world.size() - 1;
        List<String> late = new ArrayList<>(Collections.nCopies(50, "x".repeat(20_000)));
        late.add(me == last ? UNPAIRED : "fine");
        assertFailsOn(
                last,
                IllegalArgumentException.class,
                "rank -1",
                () -> world.shuffle(late, TEXT, _ -> me == last ? -1 : 0));
        assertFailsOn(
                last,
                NumberFormatException.class,
                "For input string",
                () -> world.shuffle(List.of(me == last ? "x" : "0"), TEXT, Integer::parseInt));
        assertFailsOn(
                0,
                CodecException.class,
                "null",
                () -> world.shuffle(Arrays.asList("a", me == 0 ? null : "b"), TEXT, _ -> 0));
        assertFailsOn(
                0, CodecException.class, "and has 0", () -> world.allToAllObjects(me == 0 ? List.of() : texts(), TEXT));
        if (last > 0) {
            assertFailsOn(last, CodecException.class, "surrogate", () -> world.shuffle(late, TEXT, _ -> 0));
            Codec<String> mine = me == last ? Codec.of(String.class) : TEXT;
            assertFailsOn(
                    last, CodecException.class, "another type", () -> world.shuffle(List.of("a"), mine, _ -> last));
        }
    }

    @Test
    void aFailureOnOneRankOfAReductionReachesAll() {
        int last = world.size() - 1;
        String value = me == last ? UNPAIRED : "fine";
        assertFailsOn(
                last, CodecException.class, "surrogate", () -> world.allReduceObject(value, TEXT, String::concat));
        if (last > 0) {
            BinaryOperator<String> failing = (left, right) -> "" + Integer.parseInt(left + right);
            assertFailsOn(
                    0,
                    NumberFormatException.class,
                    "\"ab\"",
                    () -> world.allReduceObject(me == 0 ? "a" : "b", TEXT, failing));
            assertFailsOn(
                    last,
                    NumberFormatException.class,
                    "x\"",
                    () -> world.reduceObject(me == last ? "x" : "1", TEXT, failing, last));
            assertFailsOn(
                    0,
                    NullPointerException.class,
                    "returned null",
                    () -> world.allReduceObject("a", TEXT, (_, _) -> null));
        }
    }
}
