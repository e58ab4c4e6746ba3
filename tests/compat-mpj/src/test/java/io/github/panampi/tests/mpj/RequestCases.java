package io.github.panampi.tests.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import mpi.MPI;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;
import org.junit.jupiter.api.Test;

@SuppressWarnings("removal")
abstract class RequestCases extends OnThreeRanks {
    private final int[] in = new int[3];

    /** Has a receive from this rank at 1 and at 3, under those tags. */
    private Request[] twoReceives() {
        return new Request[] {
            null, world.Irecv(in, 0, 1, INT, me, 1), MPI.REQUEST_NULL, world.Irecv(in, 1, 2, INT, me, 3)
        };
    }

    private void deliver(int tag) {
        world.Ssend(of(10 * tag), 0, 1, INT, me, tag);
    }

    private static <T> T poll(Supplier<T> test) {
        return Stream.generate(test).filter(Objects::nonNull).findFirst().orElseThrow();
    }

    @Test
    void aRequestIsNullOnceItHasGivenItsStatus() {
        Request receive = world.Irecv(in, 0, 3, INT, me, 1);
        assertThat(receive.Test()).isNull();
        assertThat(receive.Is_null()).isFalse();
        deliver(1);
        assertThat(poll(receive::Test).count).isOne();
        assertThat(in).containsExactly(10, 0, 0);
        assertThat(receive.Is_null()).isTrue();
        assertThat(receive.Wait())
                .usingRecursiveComparison()
                .isEqualTo(MPI.EMPTY_STATUS)
                .isEqualTo(new Status());
        receive.finalize();
    }

    @Test
    void anyGivesOneStatusWithItsIndex() {
        Request[] requests = twoReceives();
        assertThat(Request.Testany(requests)).isNull();
        deliver(3);
        Status status = Request.Waitany(requests);
        assertThat(of(status.index, status.tag, in[1])).containsExactly(3, 3, 30);
        deliver(1);
        assertThat(poll(() -> Request.Testany(requests)).index).isOne();
        assertThat(Request.Waitany(requests).index).isEqualTo(MPI.UNDEFINED);
        assertThat(Request.Testany(requests)).isNull();
    }

    @Test
    void someGivesThoseThatAreComplete() {
        Request[] requests = twoReceives();
        assertThat(Request.Testsome(requests)).isEmpty();
        deliver(3);
        assertThat(Request.Waitsome(requests))
                .extracting(status -> status.index)
                .containsExactly(3);
        deliver(1);
        assertThat(poll(() -> Arrays.stream(Request.Testsome(requests))
                                .findAny()
                                .orElse(null))
                        .index)
                .isOne();
        assertThat(in).containsExactly(10, 30, 0);
        assertThat(Request.Waitsome(requests)).isNull();
    }

    @Test
    void allCompleteTogetherOrNotAtAll() {
        Request[] requests = twoReceives();
        deliver(1);
        assertThat(Request.Testall(requests)).isNull();
        assertThat(requests[1].Is_null()).isFalse();
        deliver(3);
        assertThat(poll(() -> Request.Testall(requests)))
                .extracting(status -> status.tag)
                .containsExactly(MPI.ANY_TAG, 1, MPI.ANY_TAG, 3);
        assertThat(in).containsExactly(10, 30, 0);
    }

    @Test
    void aReceiveIsCancelledAndASendGoesOn() {
        Request receive = world.Irecv(new String[1], 0, 1, OBJECT, me, 0);
        receive.Cancel();
        assertThat(receive.Wait().Test_cancelled()).isTrue();
        Request send = world.Isend(of(4), 0, 1, INT, me, 0);
        send.Cancel();
        world.Recv(in, 0, 1, INT, me, 0);
        assertThat(send.Wait().Test_cancelled()).isFalse();
        assertThat(in[0]).isEqualTo(4);
    }

    @Test
    void aPersistentRequestReadsItsBufferAtEachStart() {
        MPI.Buffer_attach(ByteBuffer.allocate(4));
        int[] out = new int[3];
        String[] text = new String[2];
        Prequest last = world.Recv_init(text, 1, 1, OBJECT, previous, 3);
        Prequest[] all = {
            world.Send_init(out, 0, 1, INT, next, 0),
            world.Bsend_init(out, 1, 1, INT, next, 1),
            world.Rsend_init(out, 2, 1, INT, next, 2),
            world.Ssend_init(text, 0, 1, OBJECT, next, 3),
            null,
            world.Recv_init(in, 0, 1, INT, previous, 0),
            world.Recv_init(in, 1, 1, INT, previous, 1),
            world.Recv_init(in, 2, 1, INT, previous, 2)
        };
        for (int round = 1; round <= 2; round++) {
            Arrays.fill(out, round);
            text[0] = "round " + round;
            last.Start();
            assertError("still in flight", last::Start);
            Prequest.Startall(all);
            last.Wait();
            Request.Waitall(all);
            assertThat(in).containsOnly(round);
            assertThat(text[1]).isEqualTo(text[0]);
        }
        MPI.Buffer_detach();
    }

    @Test
    void aFailureEndsItsOwnRequestAndLeavesTheOthersToBeFound() {
        Request[] requests = {world.Irecv(in, 0, 1, INT, previous, 1), world.Irecv(in, 1, 1, INT, me, 3)};
        deliver(3);
        world.Send(of(1, 2), 0, 2, INT, next, 1);
        assertError("TRUNCATE", () -> Request.Waitall(requests));
        assertThat(requests[0].Is_null()).isTrue();
        assertThat(Request.Waitany(requests).index).isOne();
        assertThat(in[1]).isEqualTo(30);
    }

    @Test
    void anObjectOfTheWrongClassDoesNotHideTheRequestsAfterIt() {
        Integer[] numbers = new Integer[2];
        Request[] requests = {world.Irecv(numbers, 0, 1, OBJECT, me, 0), world.Irecv(numbers, 1, 1, OBJECT, me, 1)};
        world.Ssend(new Object[] {"one"}, 0, 1, OBJECT, me, 0);
        world.Ssend(new Object[] {2}, 0, 1, OBJECT, me, 1);
        assertError("String has arrived", () -> Request.Waitall(requests));
        assertThat(Request.Waitany(requests).index).isOne();
        assertThat(numbers).containsExactly(null, 2);
    }
}
