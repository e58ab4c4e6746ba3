package io.github.panampi.tests.p2p;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Batch;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Messages that are longer than their buffers. On one rank they are messages to oneself. */
abstract class TruncationChapter extends OnARing {
    /** The ints of a buffer and of its message, on both sides of the sizes at which libraries change their protocol. */
    private static final int[][] SIZES = {
        {0, 1}, {1, 2}, {2, 5}, {0, LARGE}, {2, LARGE}, {500, 501}, {1000, 2000}, {1000, LARGE}, {LARGE - 1, LARGE}
    };

    enum Form {
        RECV,
        MATCHED,
        MATCHED_NONBLOCKING,
        SEND_RECV,
        SEND_RECV_IN_PLACE,
        IRECV,
        AWAIT_ALL,
        ISEND_RECV,
        PERSISTENT,
        BATCH
    }

    private int source;

    /** Starts what can be started of a receive, and returns the rest of it. */
    private Runnable start(Form form, Buf<int[]> into) {
        return switch (form) {
            case RECV -> () -> world.recv(into, source, 0);
            case MATCHED -> () -> world.mprobe(source, 0).recv(into);
            case MATCHED_NONBLOCKING ->
                () -> world.mprobe(source, 0).irecv(into).await();
            case SEND_RECV -> () -> world.sendRecv(ints(1), Comm.PROC_NULL, 0, into, source, 0);
            case SEND_RECV_IN_PLACE -> () -> world.sendRecvInPlace(into, Comm.PROC_NULL, 0, source, 0);
            case IRECV -> world.irecv(into, source, 0)::await;
            case ISEND_RECV -> world.isendRecv(ints(1), Comm.PROC_NULL, 0, into, source, 0)::await;
            case AWAIT_ALL -> {
                Request receive = world.irecv(into, source, 0);
                yield () -> Request.awaitAll(receive);
            }
            case PERSISTENT -> {
                PersistentRequest receive = world.recvInit(into, source, 0);
                receive.start();
                yield () -> {
                    try (receive) {
                        receive.await();
                    }
                };
            }
            case BATCH -> {
                Batch batch = world.batch();
                // The second short receive of a round takes the lane.
                batch.irecv(into, Comm.PROC_NULL, 0);
                batch.irecv(into, source, 0);
                yield batch::awaitAll;
            }
        };
    }

    @ParameterizedTest
    @EnumSource
    void aMessageThatIsTooLongIsATruncationAndWritesNothingPastTheBuffer(Form form, Scope scope) {
        Buf<int[]> inScope = scope.allocate(Type.INT, LARGE);
        Buf<int[]> onHeap = Buf.of(new int[LARGE]);
        Buf<int[]> data = Buf.of(from(me, LARGE));
        int[] zeros = new int[LARGE];
        List<Buf<int[]>> memories = List.of(inScope, onHeap.zeroCopy(), inScope, onHeap);
        for (int i = 0; i < memories.size(); i++) {
            Buf<int[]> whole = memories.get(i);
            source = i < 2 ? previous : Comm.ANY_SOURCE;
            for (int[] sizes : SIZES) {
                whole.copyFrom(zeros);
                for (boolean receiveFirst : new boolean[] {true, false}) {
                    Buf<int[]> into = whole.slice(0, sizes[0]);
                    transfer(data.slice(0, sizes[1]), receiveFirst, form, into, rest -> assertTruncates(rest::run));
                }
                int[] after = whole.toArray();
                assertEquals(
                        -1, Arrays.mismatch(after, sizes[0], LARGE, zeros, sizes[0], LARGE), Arrays.toString(sizes));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aMessageThatJustFitsOrIsShorterArrivesWhole(Form form, Scope scope) {
        source = previous;
        for (int[] sizes : new int[][] {{0, 0}, {2, 2}, {3, 2}, {1000, 1000}, {LARGE, 2}, {LARGE, LARGE - 1}}) {
            for (boolean receiveFirst : new boolean[] {true, false}) {
                Buf<int[]> into = scope.allocate(Type.INT, sizes[0]);
                transfer(Buf.of(from(me, sizes[1])), receiveFirst, form, into, Runnable::run);
                assertArrayEquals(Arrays.copyOf(from(previous, sizes[1]), sizes[0]), into.toArray());
            }
        }
    }

    private void transfer(
            Buf<int[]> data, boolean receiveFirst, Form form, Buf<int[]> into, Consumer<Runnable> outcome) {
        Request sent;
        Runnable rest;
        if (receiveFirst) {
            rest = start(form, into);
            world.barrier();
            sent = world.isend(data, next, 0);
        } else {
            sent = world.isend(data, next, 0);
            world.probe(previous, 0);
            rest = start(form, into);
        }
        outcome.accept(rest);
        sent.await();
    }

    @Test
    void anExchangeWhoseOwnMessageIsTooLongIsATruncation() {
        assertTruncates(() -> world.sendRecv(ints(1, 2), next, 0, ints(0), previous, 0));
        assertTruncates(() -> world.sendRecv(Buf.of(new int[LARGE]), next, 0, Buf.of(new int[1000]), previous, 0));
    }

    /** On Open MPI each size has a datatype, and only so many of those are kept. */
    @Test
    void buffersOfThousandsOfSizesAllReceiveAndAllTruncate() {
        Buf<byte[]> into = Buf.of(new byte[5000]);
        Buf<byte[]> data = Buf.of(new byte[5000]);
        List<Request> sent = new ArrayList<>();
        for (int size = 2500; size < 4000; size++) {
            Request exact = world.irecv(into.slice(0, size), me, 1);
            Request tooShort = world.irecv(into.slice(0, size), me, 1);
            sent.add(world.isend(data.slice(0, size), me, 1));
            sent.add(world.isend(data.slice(0, size + 1), me, 1));
            assertEquals(size, exact.await().bytes());
            assertTruncates(tooShort::await);
        }
        Request.awaitAll(sent);
    }
}
