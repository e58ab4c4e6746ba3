package io.github.panampi.tests.p2p;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.lifecycle.Lane;
import io.github.panampi.lifecycle.NativeRuntime;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Batch;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Batches, short requests and zero-copy buffers, between two ranks. */
@OnRanks(2)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FastPathTest {
    private static final int LARGE = 100_000;

    private static int[] from(int rank, int count) {
        return IntStream.range(0, count).map(i -> 1_000_000 * (rank + 1) + i).toArray();
    }

    @Test
    void aBatchDeliversRoundAfterRoundIntoArraysAndScopes(Comm world, Scope scope) {
        int peer = 1 - world.rank();
        Batch batch = world.batch();
        Buf<int[]> inScope = scope.allocate(Type.INT, LARGE);
        for (int round = 0; round < 3; round++) {
            int[][] arrays = new int[200][2];
            int big = batch.irecv(inScope, Comm.ANY_SOURCE, 999);
            int nothing = batch.irecv(Buf.of(new int[1]), Comm.PROC_NULL, 0);
            int last = 0;
            for (int i = 0; i < arrays.length; i++) {
                arrays[i][1] = -1;
                last = batch.irecv(Buf.of(arrays[i]), peer, i);
                batch.isend(Buf.of(new int[] {round + i}), peer, i);
            }
            batch.isend(Buf.of(from(world.rank() + round, LARGE)), peer, 999);
            batch.awaitAll();

            for (int i = 0; i < arrays.length; i++) {
                assertThat(arrays[i]).containsExactly(round + i, -1);
            }
            assertThat(inScope.toArray()).isEqualTo(from(peer + round, LARGE));
            assertThat(batch.status(big)).isEqualTo(new Status(peer, 999, 4L * LARGE, false));
            assertThat(batch.status(last)).isEqualTo(new Status(peer, 199, 4, false));
            assertThat(batch.status(nothing).source()).isEqualTo(Comm.PROC_NULL);
        }
    }

    @Test
    void manyShortMessagesInOneScopeEachHaveTheirOwnStatus(Comm world, Scope scope) {
        int peer = 1 - world.rank();
        Batch batch = world.batch();
        Buf<int[]> out = scope.allocate(Type.INT, 300);
        Buf<int[]> in = scope.allocate(Type.INT, 600);
        out.copyFrom(from(world.rank(), 300));
        for (int count : new int[] {3, 300, 20}) {
            in.copyFrom(new int[600]);
            for (int i = 0; i < count; i++) {
                assertThat(batch.irecv(in.slice(2L * i, 2), Comm.ANY_SOURCE, Comm.ANY_TAG))
                        .isEqualTo(2 * i);
                batch.isend(out.slice(i, 1), peer, i);
            }
            assertThatThrownBy(() -> batch.isend(out.slice(0, 1), 2, 0)).isInstanceOf(IllegalArgumentException.class);
            int nothing = batch.irecv(in.slice(1, 1), Comm.PROC_NULL, 0);
            batch.awaitAll();

            for (int i = 0; i < count; i++) {
                assertThat(in.slice(2L * i, 2).toArray()).containsExactly(from(peer, count)[i], 0);
                assertThat(batch.status(2 * i)).isEqualTo(new Status(peer, i, 4, false));
            }
            assertThat(batch.status(nothing).source()).isEqualTo(Comm.PROC_NULL);
        }
    }

    @Test
    void whatClosesInTheMiddleOfARoundIsRefused(Mpi mpi, Comm world) {
        Comm copy = world.dup();
        Batch onCopy = copy.batch();
        Batch onWorld = world.batch();
        Buf<int[]> data;
        try (Scope scope = mpi.scope()) {
            Buf<int[]> cell = scope.allocate(Type.INT, 1);
            data = cell;
            onCopy.isend(cell, Comm.PROC_NULL, 0);
            onCopy.isend(cell, Comm.PROC_NULL, 0);
            copy.close();
            assertThatThrownBy(() -> onCopy.isend(cell, Comm.PROC_NULL, 0)).hasMessageContaining("is closed");
            assertThatThrownBy(() -> copy.send(cell, Comm.PROC_NULL, 0)).hasMessageContaining("is closed");
            onWorld.irecv(cell, Comm.PROC_NULL, 0);
            onWorld.irecv(cell, Comm.PROC_NULL, 0);
        }

        assertThatThrownBy(() -> onWorld.irecv(data, Comm.PROC_NULL, 0)).hasMessageContaining("is closed");
        assertThatThrownBy(() -> world.recv(data, Comm.PROC_NULL, 0)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aReceiveThatRepeatsTheLastOneStillReportsItsOwnSize(Comm world) {
        int peer = 1 - world.rank();
        long[] into = new long[2];
        for (int count : new int[] {2, 2, 1, 0, 2}) {
            Arrays.fill(into, -1);
            Request sent = world.isend(Buf.of(new long[] {count, count}).slice(0, count), peer, 4);

            assertThat(world.recv(Buf.of(into), peer, 4)).isEqualTo(new Status(peer, 4, 8L * count, false));
            assertThat(into).containsExactly(count > 0 ? count : -1, count > 1 ? count : -1);
            sent.await();
        }
    }

    @Test
    void aShortSumRefusesWhatALongOneDoes(Comm world) {
        Buf<double[]> three = Buf.of(new double[] {1, 2, 3});
        assertThatThrownBy(() -> world.allReduce(three.slice(0, 2), three.slice(1, 2), Op.SUM))
                .hasMessageContaining("overlap");
        assertThatThrownBy(() -> world.allReduce(three, Buf.of(new double[2]), Op.SUM))
                .hasMessageContaining("must have 3");
        assertThatThrownBy(() -> world.allReduce(three, Buf.of(new long[3]), Op.SUM))
                .hasMessageContaining("differ in type");

        world.allReduce(three.slice(1, 1), three.slice(2, 1), Op.SUM);
        assertThat(three.toArray()).containsExactly(1, 2, 4);
    }

    @Test
    void aBatchSurvivesABadArgumentAndReportsATruncatedMessage(Comm world) {
        int peer = 1 - world.rank();
        Batch batch = world.batch();
        assertThatThrownBy(() -> batch.irecv(Buf.of(new int[1]), 7, 0)).isInstanceOf(IllegalArgumentException.class);
        world.send(Buf.of(new int[2]), peer, 5);
        batch.irecv(Buf.of(new int[1]), peer, 5);

        assertThatThrownBy(batch::awaitAll)
                .isInstanceOfSatisfying(
                        MpiException.class, e -> assertThat(e.errorClass()).isEqualTo(ErrorClass.TRUNCATE));
        assertThatThrownBy(() -> batch.status(0)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void closingItsScopeCancelsABatchsReceivesAndStillDeliversItsSends(Mpi mpi, Comm world) {
        int peer = 1 - world.rank();
        Batch batch = world.batch();
        try (Scope scope = mpi.scope()) {
            Buf<int[]> data = scope.allocate(Type.INT, LARGE);
            data.copyFrom(from(world.rank(), LARGE));
            batch.irecv(scope.allocate(Type.INT, 1), peer, 1);
            batch.isend(data, peer, 2);
        }
        world.barrier();
        int[] large = new int[LARGE];
        int[] late = new int[1];
        world.recv(Buf.of(large), peer, 2);
        world.sendRecv(Buf.of(new int[] {42}), peer, 1, Buf.of(late), peer, 1);

        assertThat(large).isEqualTo(from(peer, LARGE));
        assertThat(late).containsExactly(42);
        assertThatThrownBy(batch::awaitAll).hasMessageContaining("is closed");
    }

    @Test
    void aZeroCopySliceMovesOnlyItsOwnElements(Comm world) {
        int[] array = from(world.rank(), LARGE + 2);
        Buf<int[]> middle = Buf.of(array).zeroCopy().slice(1, LARGE);
        if (world.rank() == 0) {
            world.send(middle, 1, 0);
        } else {
            assertThat(world.recv(middle, 0, 0).count(Type.INT)).isEqualTo(LARGE);
            int[] expected = from(0, LARGE + 2);
            expected[0] = 2_000_000;
            expected[LARGE + 1] = 2_000_000 + LARGE + 1;
            assertThat(array).isEqualTo(expected);
        }
    }

    @Test
    void shortRequestsOnOneScopeCompleteInAnyOrder(Comm world, Scope scope) {
        int peer = 1 - world.rank();
        Buf<int[]> out = scope.allocate(Type.INT, 100);
        Buf<int[]> in = scope.allocate(Type.INT, 100);
        out.copyFrom(from(world.rank(), 100));
        List<Request> receives = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            receives.add(world.irecv(in.slice(i, 1), peer, i));
            // Each of these takes a frame, which must not be the one that the receives still share.
            world.isend(Buf.of(new int[] {i}), Comm.PROC_NULL, 0).await();
        }
        for (int i = 99; i >= 0; i--) {
            world.isend(out.slice(i, 1), peer, i).await();
            assertThat(receives.get(i).await()).isEqualTo(new Status(peer, i, 4, false));
        }

        assertThat(in.toArray()).isEqualTo(from(peer, 100));
    }

    @Test
    void closingTheirScopeCancelsShortReceivesThoughTheFirstHasCompleted(Mpi mpi, Comm world) {
        int peer = 1 - world.rank();
        Buf<int[]> data;
        try (Scope scope = mpi.scope()) {
            data = scope.allocate(Type.INT, 2);
            Request first = world.irecv(data.slice(0, 1), Comm.PROC_NULL, 0);
            Request _ = world.irecv(data.slice(1, 1), peer, 6);
            first.await();
        }
        world.barrier();
        int[] late = new int[1];
        world.sendRecv(Buf.of(new int[] {42}), peer, 6, Buf.of(late), peer, 6);

        assertThat(late).containsExactly(42);
        assertThatThrownBy(() -> world.isend(data, peer, 6)).hasMessageContaining("is closed");
    }

    /** From here on the library can call back, so the tests of critical calls come before. */
    @Test
    @Order(Order.DEFAULT + 1)
    void theFirstLambdaReductionTakesABatchOffTheLaneInTheMiddleOfARound(Comm world, Scope scope) {
        int peer = 1 - world.rank();
        Lane lane = NativeRuntime.of("MPI").lane();
        Batch batch = world.batch();
        Buf<int[]> cells = scope.allocate(Type.INT, 2);
        cells.copyFrom(new int[] {-1, world.rank()});
        batch.irecv(cells.slice(0, 1), peer, 7);
        long ticket = lane.ticket();
        int[] sum = new int[1];
        Request reduction = world.nonblocking().allReduce(Buf.of(new int[] {3}), Buf.of(sum), Op.ofInts(Integer::sum));

        assertThat(ticket).isNotIn(Lane.NO_TICKET, lane.ticket());
        batch.isend(cells.slice(1, 1), peer, 7);
        batch.awaitAll();
        reduction.await();
        assertThat(cells.toArray()).containsExactly(peer, world.rank());
        assertThat(sum).containsExactly(6);
    }

    @Test
    @Order(Order.DEFAULT + 2)
    void aZeroCopyReceiveIsSafeWhileALambdaReductionMakesProgress(Comm world) {
        int[] sum = new int[1];
        int[] message = {7};
        if (world.rank() == 1) {
            world.recv(Buf.of(message), 0, 1);
        }
        Request reduction = world.nonblocking().allReduce(Buf.of(new int[] {3}), Buf.of(sum), Op.ofInts(Integer::sum));
        if (world.rank() == 0) {
            world.send(Buf.of(message), 1, 1);
            // The peer's part of the reduction arrives during this call, which then runs the lambda.
            world.recv(Buf.of(message).zeroCopy(), 1, 2);
            reduction.await();
        } else {
            reduction.await();
            world.send(Buf.of(new int[] {8}), 0, 2);
        }

        assertThat(sum).containsExactly(6);
        assertThat(message).containsExactly(world.rank() == 0 ? 8 : 7);
    }

    @Test
    void aZeroCopyDirectBufferIsFilledBeforeItsRequestIsAwaited(Comm world) {
        int peer = 1 - world.rank();
        IntBuffer direct =
                ByteBuffer.allocateDirect(4).order(ByteOrder.nativeOrder()).asIntBuffer();
        Buf<int[]> into = Buf.of(direct).zeroCopy();
        Request request = world.irecv(into, peer, 3);
        world.send(Buf.of(new int[] {9}), peer, 3);
        while (request.peek().isEmpty()) {
            Thread.onSpinWait();
        }

        assertThat(into.segment().get(ValueLayout.JAVA_INT, 0)).isEqualTo(9);
        request.await();
    }
}
