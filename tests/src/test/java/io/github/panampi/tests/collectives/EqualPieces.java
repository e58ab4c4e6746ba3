package io.github.panampi.tests.collectives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

abstract class EqualPieces extends Chapter {
    record Particle(byte kind, double mass) {}

    @Way.Each
    void aBroadcastAfterABarrierGivesEveryRankTheRootsData(Way way) {
        Buf<int[]> data = ints(way, message(me, 0, 3));
        way.run(world, "barrier");
        way.run(world, "broadcast", data, last);
        assertThat(data.toArray()).isEqualTo(message(last, 0, 3));
    }

    @Test
    void aBarrierIsNotPassedBeforeAllHaveReachedIt() {
        assumeTrue(ranks > 1);
        if (me == last) {
            world.recv(Buf.of(new int[0]), 0, 1);
        }
        Request barrier = world.nonblocking().barrier();
        if (me == 0) {
            assertThat(barrier.test()).isFalse();
            world.send(Buf.of(new int[0]), last, 1);
        }
        barrier.await();
    }

    @Test
    void recordsAreGathered() {
        Particle[] all = new Particle[ranks];
        world.allGather(Buf.of(new Particle[] {new Particle((byte) me, me / 2.0)}), Buf.of(all));
        assertThat(all)
                .containsExactlyElementsOf(IntStream.range(0, ranks)
                        .mapToObj(r -> new Particle((byte) r, r / 2.0))
                        .toList());
    }

    @Test
    void singleValuesNeedNoBuffers() {
        assertThat(world.broadcast(-7 - me, last)).isEqualTo(-7 - last);
        assertThat(world.broadcast((1L << 40) + me, last)).isEqualTo((1L << 40) + last);
        assertThat(world.broadcast(0.5 + me, last)).isEqualTo(0.5 + last);

        int[] ints = array(ranks, r -> r);
        long[] longs = counts(ranks, r -> r);
        double[] doubles = IntStream.of(ints).asDoubleStream().toArray();
        assertThat(world.allGather(me)).isEqualTo(ints);
        assertThat(world.allGather((long) me)).isEqualTo(longs);
        assertThat(world.allGather((double) me)).isEqualTo(doubles);
        assertThat(world.gather(me, last)).isEqualTo(me == last ? ints : new int[0]);
        assertThat(world.gather((long) me, last)).isEqualTo(me == last ? longs : new long[0]);
        assertThat(world.gather((double) me, last)).isEqualTo(me == last ? doubles : new double[0]);
        assertThat(world.scatter(me == last ? ints : null, last)).isEqualTo(me);
        assertThat(world.scatter(me == last ? longs : null, last)).isEqualTo(me);
        assertThat(world.scatter(me == last ? doubles : null, last)).isEqualTo(me);
    }

    @Test
    void aPersistentOperationReadsItsArrayAtEachStart() {
        assumePersistence();
        int[] piece = new int[1];
        int[] pieces = new int[ranks];
        PersistentRequest request =
                scope.own(world.persistent(Map.of("unknown_hint", "ignored")).allGather(Buf.of(piece), Buf.of(pieces)));
        for (int round = 1; round <= 3; round++) {
            int base = 10 * round;
            piece[0] = base + me;
            request.start();
            request.await();
            assertThat(pieces).isEqualTo(array(ranks, r -> base + r));
        }
    }

    /** The earlier call leaves its data in the memory through which the arrays are copied. */
    @Way.Each
    void whatNobodySendsStaysAsItWas(Way way) {
        assumeTrue(ranks == 2);
        for (String operation : List.of("broadcast", "gather", "scatter")) {
            // The mistake may leave a communicator out of step.
            Comm own = scope.own(world.dup());
            way.run(world, "allToAll", ints(way, array(8, _ -> 666)), room(way, 8));
            // The receiver expects longer pieces than the other rank has.
            int receiver = operation.equals("gather") ? 0 : 1;
            int length = me == receiver ? 4 : 2;
            boolean toEach = operation.equals("scatter");
            Buf<int[]> sent = ints(way, array(toEach ? 2 * length : length, _ -> 7));
            Buf<int[]> got =
                    room(way, operation.equals("broadcast") || operation.equals("scatter") ? length : 2L * length);
            try {
                if (operation.equals("broadcast")) {
                    way.run(own, operation, me == 0 ? sent : got, 0);
                } else {
                    way.run(own, operation, sent, got, 0);
                }
            } catch (MpiException noticed) {
                assertThat(me).isEqualTo(receiver);
            }
            if (me == receiver) {
                assertThat(got.slice(got.count() - 2, 2).toArray())
                        .as(operation)
                        .containsOnly(UNTOUCHED);
            }
        }
    }
}
