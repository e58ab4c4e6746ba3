package io.github.panampi.tests.p2p;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.CodecException;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Message;
import io.github.panampi.mpi.Request;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

abstract class ObjectChapter extends OnARing {
    record Order(int rank, List<String> items) implements Serializable {}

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
}
