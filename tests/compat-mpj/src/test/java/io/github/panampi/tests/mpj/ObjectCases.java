package io.github.panampi.tests.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;
import mpi.Status;
import org.junit.jupiter.api.Test;

abstract class ObjectCases extends OnThreeRanks {
    private static final int LARGE = 100_000;

    @Test
    void objectsKeepTheirNullsAndWhatTheyShare() {
        List<Integer> shared = new ArrayList<>(List.of(me));
        Object[] in = {"a", "b", "c", "d", "e"};
        Object[] out = {"skipped", shared, null, shared};
        Status status = world.Sendrecv(out, 1, 3, OBJECT, next, 4, in, 1, 4, OBJECT, previous, 4);
        assertThat(in).containsExactly("a", List.of(previous), null, List.of(previous), "e");
        assertThat(in[1]).isSameAs(in[3]);
        assertThat(of(status.source, status.tag, status.count, status.Get_elements(OBJECT)))
                .containsExactly(previous, 4, 3, 3);
    }

    @Test
    void aProbeCountsObjects() {
        world.Send(new String[] {"x", "y".repeat(999)}, 0, 2, OBJECT, next, 0);
        String[] in = new String[world.Probe(previous, 0).Get_count(OBJECT)];
        world.Recv(in, 0, in.length, OBJECT, previous, 0);
        assertThat(in).containsExactly("x", "y".repeat(999));
    }

    @Test
    void aPostedReceiveLetsALargeSendEndWhileItsRankDoesOtherThings() {
        double[][] out = new double[2][LARGE];
        out[1][LARGE - 1] = me;
        double[][] in = new double[2][];
        Request receive = world.Irecv(in, 0, 2, OBJECT, previous, 0);
        world.Send(out, 0, 2, OBJECT, next, 0);
        world.Barrier();
        receive.Wait();
        assertThat(in[1][LARGE - 1]).isEqualTo(previous);
    }

    @Test
    void aLargeSendWaitsForItsReceiveUnlessItIsBuffered() {
        long[][] rows = {new long[LARGE]};
        MPI.Buffer_attach(ByteBuffer.allocate(8));
        world.Bsend(rows, 0, 1, OBJECT, next, 0);
        MPI.Buffer_detach();
        Request send = world.Isend(rows, 0, 1, OBJECT, next, 0);
        assertThat(send.Test()).isNull();
        world.Barrier();
        world.Recv(rows, 0, 1, OBJECT, previous, 0);
        world.Recv(rows, 0, 1, OBJECT, previous, 0);
        send.Wait();
    }

    @Test
    void receivesMatchInTheOrderOfPostingWhateverTheOrderOfWaiting() {
        String[] in = new String[3];
        Request first = world.Irecv(in, 0, 1, OBJECT, previous, MPI.ANY_TAG);
        Request second = world.Irecv(in, 1, 1, OBJECT, MPI.ANY_SOURCE, 0);
        for (String text : List.of("first", "second", "third")) {
            world.Send(new String[] {text}, 0, 1, OBJECT, next, 0);
        }
        world.Recv(in, 2, 1, OBJECT, previous, 0);
        second.Wait();
        first.Wait();
        assertThat(in).containsExactly("first", "second", "third");
    }

    @Test
    void objectsFindTheirPeerInACommunicatorOfAnotherOrder() {
        Intracomm reversed = world.Split(0, -me);
        Integer[] value = {me};
        reversed.Sendrecv_replace(value, 0, 1, OBJECT, 2 - next, 0, 2 - previous, 0);
        assertThat(value).containsExactly(previous);
        reversed.Free();
    }

    @Test
    void whatCannotTravelIsNamedAndLeavesTheCommunicatorUsable() {
        Object[] in = new Object[2];
        assertError(
                "java.lang.Thread: make it",
                () -> world.Send(new Object[] {Thread.currentThread()}, 0, 1, OBJECT, next, 0));
        assertError("5 is not a rank", () -> world.Send(in, 0, 1, OBJECT, 5, 0));
        assertError("String has arrived", () -> pass(new String[] {"x"}, 1, OBJECT, new Integer[1], 1, OBJECT));
        assertError("not sent as MPI.OBJECT", () -> pass(of(1, 2, 3, 4), 4, INT, in, 1, OBJECT));
        assertError("TRUNCATE", () -> pass(new String[] {"x", "y"}, 2, OBJECT, in, 1, OBJECT));
        Object[] chain = new Object[1];
        for (int i = 0; i < LARGE; i++) {
            chain = new Object[] {chain};
        }
        Object[] deep = chain;
        assertError("-Xss", () -> world.Send(deep, 0, 1, OBJECT, next, 0));
        pass(new String[] {"fine"}, 1, OBJECT, in, 2, OBJECT);
        assertThat(in).containsExactly("fine", null);
    }
}
