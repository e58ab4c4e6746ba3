package io.github.panampi.tests.p2p;

import static io.github.panampi.raw.neutral.Constants.MPI_ANY_SOURCE;
import static io.github.panampi.raw.neutral.Constants.MPI_ANY_TAG;
import static io.github.panampi.raw.neutral.Constants.MPI_INT32_T;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Batch;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import io.github.panampi.raw.neutral.Calls;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.raw.neutral.Statuses;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Long receives whose messages come during a wait, when on Open MPI they have been taken back to be probed for. */
abstract class ReceiveOrderChapter extends OnARing {
    private static final int LONG = 5000;
    private static final int GO = 9;

    private enum Form {
        IRECV,
        AWAIT_ALL,
        AWAIT_ANY,
        PERSISTENT,
        BATCH,
        SHORT,
        /** A receive that panampi knows nothing of, as C code would start. */
        FOREIGN
    }

    @Test
    void messagesGoToReceivesOfEveryKindInTheOrderOfTheirStarts(Mpi mpi) {
        Random random = new Random(16);
        for (int round = 0; round < 60; round++) {
            try (Scope scope = mpi.scope();
                    Comm comm = world.dup()) {
                play(comm, scope, random, "round " + round);
            }
        }
    }

    /** Each receive can match the message of its own number, so the order of the starts leaves it no other. */
    private void play(Comm comm, Scope scope, Random random, String round) {
        int count = 2 + random.nextInt(4);
        int[] tags = random.ints(count, 0, 2).toArray();
        List<Buf<int[]>> buffers = new ArrayList<>();
        List<Runnable> waits = new ArrayList<>();
        for (int tag : tags) {
            Form form = Form.values()[random.nextInt(Form.values().length)];
            Buf<int[]> into = scope.allocate(Type.INT, form == Form.SHORT || form == Form.FOREIGN ? 1 : LONG);
            int source = random.nextInt(4) == 0 ? Comm.ANY_SOURCE : previous;
            buffers.add(into);
            if (random.nextInt(3) == 0) {
                waits.add(comm.irecv(ints(0), Comm.PROC_NULL, tag)::await);
            }
            waits.add(start(form, comm, scope, into, source, random.nextInt(4) == 0 ? Comm.ANY_TAG : tag));
        }
        Request ready = world.isend(ints(), previous, GO);
        world.recv(ints(), next, GO);
        for (int i = 0; i < count; i++) {
            Request send = comm.isend(Buf.of(from(i, (int) buffers.get(i).count())), next, tags[i]);
            waits.add(send::await);
        }
        Collections.shuffle(waits, random);
        waits.forEach(Runnable::run);
        ready.await();
        for (int i = 0; i < count; i++) {
            assertArrayEquals(
                    from(i, (int) buffers.get(i).count()), buffers.get(i).toArray(), round);
        }
    }

    /** Starts a receive, and returns the wait for it. */
    private static Runnable start(Form form, Comm comm, Scope scope, Buf<int[]> into, int source, int tag) {
        return switch (form) {
            case IRECV, SHORT -> comm.irecv(into, source, tag)::await;
            case AWAIT_ALL -> {
                Request receive = comm.irecv(into, source, tag);
                yield () -> Request.awaitAll(receive);
            }
            case AWAIT_ANY -> {
                Request receive = comm.irecv(into, source, tag);
                yield () -> assertTrue(Request.awaitAny(List.of(receive)).isPresent());
            }
            case PERSISTENT -> {
                PersistentRequest receive = scope.own(comm.recvInit(into, source, tag));
                receive.start();
                yield receive::await;
            }
            case BATCH -> {
                Batch batch = comm.batch();
                batch.irecv(into, source, tag);
                yield batch::awaitAll;
            }
            case FOREIGN -> {
                long request = scope.allocate(Handles.SIZE, Long.BYTES).address();
                long status = scope.allocate(Statuses.SIZE, Long.BYTES).address();
                int peer = source == Comm.ANY_SOURCE ? MPI_ANY_SOURCE : source;
                int label = tag == Comm.ANY_TAG ? MPI_ANY_TAG : tag;
                assertEquals(
                        0,
                        Calls.PMPI_Irecv.call(
                                into.segment(), 1, MPI_INT32_T, peer, label, comm.nativeHandle(), request));
                yield () -> assertEquals(0, Calls.PMPI_Wait.call(request, status));
            }
        };
    }

    @Test
    void aPersistentReceiveThatOutlastsManyWaitsWorksRoundAfterRound(Scope scope) {
        Buf<int[]> into = scope.allocate(Type.INT, LONG);
        try (PersistentRequest receive = world.recvInit(into, previous, 1)) {
            for (int waits : new int[] {0, 1, 20, 0}) {
                receive.start();
                for (int i = 0; i < waits; i++) {
                    Request other = world.irecv(ints(0), previous, 2);
                    world.send(ints(i), next, 2);
                    other.await();
                }
                Request send = world.isend(Buf.of(from(waits, LONG)), next, 1);
                assertEquals(LONG, receive.await().count(Type.INT));
                send.await();
                assertArrayEquals(from(waits, LONG), into.toArray());
            }
        }
    }

    @Test
    void aPersistentReceiveThatEndedInATestStartsAgainBehindTheOthers(Scope scope) {
        Buf<int[]> first = scope.allocate(Type.INT, LONG);
        Buf<int[]> second = scope.allocate(Type.INT, LONG);
        try (PersistentRequest again = world.recvInit(first, me, 1);
                PersistentRequest once = world.recvInit(second, me, 1)) {
            again.start();
            once.start();
            List<Request> sends = new ArrayList<>(List.of(world.isend(ints(1), me, 1)));
            while (!again.test()) {
                Thread.onSpinWait();
            }
            again.start();
            Request other = world.irecv(ints(0), previous, 2);
            world.send(ints(0), next, 2);
            other.await();
            sends.add(world.isend(ints(2), me, 1));
            sends.add(world.isend(ints(3), me, 1));
            Request.awaitAll(once, again);
            Request.awaitAll(sends);
        }

        assertArrayEquals(new int[] {3, 2}, new int[] {first.toArray()[0], second.toArray()[0]});
    }

    @Test
    void aReceiveCanBeCancelledOrLoseItsCommunicatorAfterAWaitForAnother(Scope scope) {
        Comm copy = world.dup();
        Request cancelled = world.irecv(scope.allocate(Type.INT, LONG), previous, 1);
        Request orphan = copy.irecv(scope.allocate(Type.INT, LONG), previous, 1);
        for (int i = 0; i < 2; i++) {
            Request other = world.irecv(scope.allocate(Type.INT, LONG), previous, 2);
            world.send(Buf.of(from(me, LONG)), next, 2);
            other.await();
            copy.close();
        }
        for (Request receive : List.of(cancelled, orphan)) {
            receive.cancel();
            assertTrue(receive.await().cancelled());
        }
        world.barrier();
    }

    @Test
    void aMessageThatIsTooLongAndComesDuringTheWaitStopsAtTheBuffersEnd(Scope scope) {
        Buf<int[]> whole = scope.allocate(Type.INT, LARGE);
        for (int round = 0; round < 5; round++) {
            Request receive = world.irecv(whole.slice(0, LONG), previous, 1);
            Request send = world.isend(Buf.of(from(me, LARGE)), next, 1);
            assertTruncates(receive::await);
            send.await();
        }

        assertArrayEquals(new int[LARGE - LONG], whole.slice(LONG, LARGE - LONG).toArray());
    }
}
