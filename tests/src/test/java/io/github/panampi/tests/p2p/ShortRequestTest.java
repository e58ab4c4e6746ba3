package io.github.panampi.tests.p2p;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.internal.request.ShortRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The requests of short messages, which start on the lane and behave as all others do. */
@OnRanks(2)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ShortRequestTest extends OnARing {
    enum Ending {
        AWAIT,
        AWAIT_ALL,
        AWAIT_ANY,
        TEST,
        PEEK,
        FUTURE
    }

    /** On Open MPI, the first receive of a size makes a datatype off the lane. */
    @BeforeEach
    void receiveOnce() {
        world.irecv(ints(0, 0), Comm.ANY_SOURCE, 99).close();
    }

    private Request onLane(Request request) {
        return assertInstanceOf(ShortRequest.class, request);
    }

    private static void end(Ending ending, Request request) {
        switch (ending) {
            case AWAIT -> request.await();
            case AWAIT_ALL -> Request.awaitAll(request);
            case AWAIT_ANY -> assertEquals(OptionalInt.of(0), Request.awaitAny(List.of(request)));
            case TEST -> {
                while (!request.test()) {
                    Thread.onSpinWait();
                }
            }
            case PEEK -> {
                while (request.peek().isEmpty()) {
                    Thread.onSpinWait();
                }
                request.await();
            }
            case FUTURE -> request.toFuture().join();
        }
    }

    /** A future keeps calls off the lane for a moment after its end, so this comes last. */
    @Order(Order.DEFAULT + 1)
    @ParameterizedTest
    @EnumSource
    void aRequestIsReportedOnceAndKeepsItsStatus(Ending ending, Scope scope) {
        for (Buf<int[]> into : List.of(ints(0, 0), scope.allocate(Type.INT, 2))) {
            into.copyFrom(new int[] {-1, -1});
            Request receive = world.irecv(into, previous, 3);
            Request send = world.isend(ints(me), next, 3);
            end(ending, send);
            end(ending, receive);

            assertArrayEquals(new int[] {previous, -1}, into.toArray());
            assertEquals(new Status(previous, 3, 4, false), receive.await());
            assertEquals(OptionalInt.empty(), Request.awaitAny(List.of(send, receive)));
            assertEquals(new Status(previous, 3, 4, false), receive.await());
            assertThrows(UnsupportedOperationException.class, send::cancel);
        }
    }

    @Test
    void anArrayIsReadAtTheStartAndWrittenOnlyByTheWait() {
        int[] out = {me, 7};
        int[] in = new int[2];
        Request receive = onLane(world.irecv(Buf.of(in), previous, 1));
        Request send = world.isend(Buf.of(out), next, 1);
        out[1] = 8;
        pass(ints(0), ints(0));

        assertArrayEquals(new int[2], in);
        Request.awaitAll(receive, send);
        assertArrayEquals(new int[] {previous, 7}, in);
    }

    @Test
    void aMessageThatIsTooLongFailsEveryWaitAndSparesTheOtherReceives() {
        int[][] in = new int[4][2];
        List<Request> receives = new ArrayList<>();
        for (int tag = 0; tag < in.length; tag++) {
            receives.add(onLane(world.irecv(Buf.of(in[tag]), previous, tag)));
        }
        world.barrier();
        List<Request> sends = List.of(
                world.isend(ints(1, 1), next, 1),
                world.isend(ints(3, 3), next, 3),
                world.isend(Buf.of(from(me, LARGE)), next, 0),
                world.isend(Buf.of(from(me, LARGE)), next, 2));

        assertTruncates(() -> Request.awaitAll(receives));
        for (int tag : new int[] {0, 0, 2, 2}) {
            assertTruncates(receives.get(tag)::await);
        }
        Request.awaitAll(receives.get(1), receives.get(3));
        Request.awaitAll(sends);
        assertArrayEquals(new int[][] {{0, 0}, {1, 1}, {0, 0}, {3, 3}}, in);
    }

    @Test
    void aReceiveThatIsListedTwiceIsRefusedAndCanStillBeCancelled() {
        Request receive = onLane(world.irecv(ints(0, 0), previous, 5));

        assertSays(IllegalStateException.class, "listed twice", () -> Request.awaitAll(receive, receive));
        receive.cancel();
        assertTrue(receive.await().cancelled());
    }

    @Test
    void closingScopesWithReceivesInFlightSparesOthersAndLeavesTheLaneOpen(Mpi mpi) {
        int[] in = new int[2];
        Request other = onLane(world.irecv(Buf.of(in), previous, 6));
        for (int i = 0; i < 100; i++) {
            try (Scope scope = mpi.scope()) {
                onLane(world.irecv(scope.allocate(Type.INT, 2), previous, 7));
            }
        }
        world.barrier();
        world.isend(ints(me, 6), next, 6).await();

        assertEquals(new Status(previous, 6, 8, false), other.await());
        assertArrayEquals(new int[] {previous, 6}, in);
    }
}
