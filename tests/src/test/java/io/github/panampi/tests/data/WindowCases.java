package io.github.panampi.tests.data;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Epoch;
import io.github.panampi.mpi.Group;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Synchronization.Assertion;
import io.github.panampi.mpi.Window;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

@SuppressWarnings("ThreadPriorityCheck") // Polling yields, since the awaited rank may need this core.
abstract class WindowCases extends Cases {
    private List<Window<int[]>> eachKind(int count) {
        return List.of(
                scope.own(Window.allocate(world, Type.INT, count)),
                scope.own(Window.allocateShared(world, Type.INT, count)),
                scope.own(Window.create(world, scope.allocate(Type.INT, count))));
    }

    @Test
    void aFenceCompletesPutsAndGets() {
        for (Window<int[]> window : eachKind(3)) {
            try (Epoch _ = window.fence(Assertion.NO_PRECEDE)) {
                window.put(Buf.of(new int[] {me + 1}), next, 0);
                window.put(inScope(me + 10), next, 2);
            }
            assertArrayEquals(
                    new int[] {previous + 1, 0, previous + 10}, window.local().toArray());
            int[] got = new int[3];
            window.fence();
            window.get(Buf.of(got), next, 0);
            window.fence();
            assertArrayEquals(new int[] {me + 1, 0, me + 10}, got);
        }
    }

    /** Loads and stores stand in for the library here, where the window's memory is shared. */
    @Test
    void underALockAnArrayChangesOnlyWhenItsGetCompletes() {
        for (Window<int[]> window : eachKind(4)) {
            int[] first = {-1, -1};
            int[] second = {-1, -1};
            int[] last = {-1};
            try (Epoch _ = window.lock(next)) {
                window.put(Buf.of(counting(me, 2)), next, 0);
                window.accumulate(inScope(5, 6), next, 2, Op.SUM);
                window.flush(next);
                window.get(Buf.of(first), next, 0);
                window.get(Buf.of(second), next, 2);
                assertArrayEquals(new int[] {-1, -1}, first);
                window.flush(next);
                assertArrayEquals(counting(me, 2), first);
                assertArrayEquals(new int[] {5, 6}, second);
                fails(IndexOutOfBoundsException.class, "outside", () -> window.put(Buf.of(first), next, 3));
                fails(IndexOutOfBoundsException.class, "outside", () -> window.get(Buf.of(first), next, -1));
                fails(IllegalArgumentException.class, "cannot take", () -> window.put(Buf.of(new float[1]), next, 0));
                window.get(Buf.of(last), next, 3);
            }
            assertEquals(6, last[0]);
        }
    }

    @Test
    void aLockKeepsOthersOut() {
        for (Window<int[]> window : eachKind(1)) {
            int[] value = new int[1];
            for (int i = 0; i < 5; i++) {
                try (Epoch _ = window.lock(0)) {
                    window.get(Buf.of(value), 0, 0);
                    window.flush(0);
                    window.put(Buf.of(new int[] {value[0] + 1}), 0, 0);
                }
            }
            world.barrier();
            try (Epoch _ = window.lockShared(0)) {
                window.get(Buf.of(value), 0, 0);
            }
            assertEquals(5 * ranks, value[0]);
        }
    }

    @Test
    void postAndStartPairNeighbours() {
        try (Group all = world.group();
                Group origin = all.include(previous);
                Group target = all.include(next)) {
            for (Window<int[]> window : eachKind(2)) {
                for (int index = 0; index < 2; index++) {
                    try (Epoch.Exposure exposure = window.post(origin)) {
                        try (Epoch _ = window.start(target)) {
                            window.put(Buf.of(new int[] {me + 1}), next, index);
                        }
                        while (index == 1 && !exposure.test()) {
                            Thread.yield();
                        }
                    }
                    assertEquals(previous + 1, window.local().toArray()[index]);
                }
            }
        }
    }

    @Test
    void accumulatesCombineAllRanks() {
        for (Window<int[]> window : eachKind(4)) {
            try (Epoch _ = window.fence()) {
                window.accumulate(Buf.of(new int[] {1, me}), 0, 0, Op.SUM);
                window.accumulate(inScope(me), 0, 2, Op.MAX);
                window.accumulate(inScope(7), 0, 3, Op.REPLACE);
            }
            int[] seen = new int[4];
            try (Epoch _ = window.fence()) {
                window.getAccumulate(Buf.of(new int[0]), Buf.of(seen), 0, 0, Op.NO_OP);
            }
            assertArrayEquals(new int[] {ranks, ranks * (ranks - 1) / 2, ranks - 1, 7}, seen);
        }
    }

    @Test
    void theLargestValueIsAccumulatedWithItsRank() {
        record Best(double value, int rank) {}
        try (Window<Best[]> window = Window.allocate(world, Type.of(Best.class), 2)) {
            try (Epoch _ = window.fence()) {
                window.accumulate(Buf.of(new Best[] {new Best(me + 1, me), new Best(9 - me, me)}), 0, 0, Op.MAX_LOC);
            }
            if (me == 0) {
                assertArrayEquals(
                        new Best[] {new Best(ranks, ranks - 1), new Best(9, 0)},
                        window.local().toArray());
            }
        }
    }

    @Test
    void longSumsOfBytesWrapAround() {
        byte[] hundreds = new byte[256];
        Arrays.fill(hundreds, (byte) 100);
        try (Window<byte[]> bytes = Window.allocate(world, Type.BYTE, 256);
                Epoch _ = bytes.lock(me)) {
            bytes.accumulate(Buf.of(hundreds), me, 0, Op.SUM);
            bytes.accumulate(Buf.of(hundreds), me, 0, Op.SUM);
            bytes.flush(me);
            Arrays.fill(hundreds, (byte) 200);
            assertArrayEquals(hundreds, bytes.local().toArray());
        }
    }

    @Test
    void bitwiseOperationsOnALongAreJavasInTheProgramsOwnMemory() {
        try (Window<long[]> window = Window.create(world, scope.allocate(Type.LONG, 1));
                Epoch _ = window.lock(next)) {
            assertEquals(0, window.fetchAndOp(12, next, 0, Op.OR));
            assertEquals(12, window.fetchAndOp(5, next, 0, Op.AND));
            assertEquals(4, window.fetchAndOp(-2, next, 0, Op.XOR));
            assertEquals(4 ^ -2, window.fetchAndOp(0, next, 0, Op.NO_OP));
        }
    }

    @Test
    void aNaNIsNotAccumulatedIntoAMaximum() {
        try (Window<double[]> window = Window.allocate(world, Type.DOUBLE, 2);
                Epoch _ = window.lock(me)) {
            fails(
                    IllegalArgumentException.class,
                    "NaN at index 1",
                    () -> window.accumulate(Buf.of(new double[] {1, Double.NaN}), me, 0, Op.MAX));
            window.flush(me);
            assertArrayEquals(new double[2], window.local().toArray());
        }
    }

    @Test
    void ticketsAreUniqueAndOneRankWinsASwap() {
        for (Window<long[]> window : List.of(
                scope.own(Window.allocate(world, Type.LONG, 2)),
                scope.own(Window.create(world, scope.allocate(Type.LONG, 2))))) {
            long ticket;
            long found;
            try (Epoch _ = window.lockAll()) {
                ticket = window.fetchAndOp(1, 0, 0, Op.SUM);
                found = window.compareAndSwap(0, me + 1, 0, 1);
            }
            assertArrayEquals(
                    LongStream.range(0, ranks).toArray(),
                    Arrays.stream(world.allGather(ticket)).sorted().toArray());
            assertEquals(1, world.allReduce(found == 0 ? 1 : 0, Op.SUM));
        }
    }

    @Test
    void requestsCompleteTheirOwnBuffers() {
        for (Window<int[]> window : eachKind(2)) {
            int[] before = new int[2];
            int[] after = new int[2];
            try (Epoch _ = window.lockAll()) {
                window.rput(Buf.of(new int[] {me, 5}), next, 0).await();
                window.flushAll();
                window.raccumulate(inScope(1, 1), next, 0, Op.SUM).await();
                window.rgetAccumulate(inScope(2, 2), Buf.of(before), next, 0, Op.PROD)
                        .await();
                window.flush(next);
                window.rget(Buf.of(after), next, 0).await();
                window.rget(Buf.of(after), Comm.PROC_NULL, 0).await();
            }
            assertArrayEquals(new int[] {me + 1, 6}, before);
            assertArrayEquals(new int[] {2 * me + 2, 12}, after);
        }
    }

    @Test
    void aLocalFlushDeliversManyResults() {
        try (Window<int[]> window = Window.allocate(world, Type.INT, 1500)) {
            window.local().copyFrom(counting(me, 1500));
            world.barrier();
            int[] got = new int[1500];
            try (Epoch _ = window.lockAll(Assertion.NO_CHECK)) {
                for (int i = 0; i < got.length; i++) {
                    window.get(Buf.of(got).slice(i, 1), next, i);
                }
                window.flushLocalAll();
                assertArrayEquals(counting(next, 1500), got);
            }
        }
    }

    @Test
    void datatypesApplyAtEitherEnd(Mpi mpi) {
        Datatype column = scope.own(Datatype.of(Type.INT).vector(2, 1, 3));
        for (Window<int[]> window : eachKind(6)) {
            try (Epoch _ = window.fence()) {
                window.as(column).put(Buf.of(new int[] {1, 2}), next, 2);
                window.put(column.over(inScope(3, 0, 0, 4), 1), next, 0);
            }
            try (Epoch _ = window.fence()) {
                window.as(column).accumulate(inScope(10, 10), next, 2, Op.SUM);
            }
            int[] got = new int[4];
            try (Epoch _ = window.fence()) {
                window.as(column).get(column.over(Buf.of(got), 1), next, 2);
            }
            assertArrayEquals(new int[] {3, 4, 11, 0, 0, 12}, window.local().toArray());
            assertArrayEquals(new int[] {11, 0, 0, 12}, got);
            try (Epoch _ = window.fence()) {
                window.as(column).getAccumulate(inScope(1, 1), column.over(Buf.of(got), 1), next, 0, Op.SUM);
            }
            assertArrayEquals(new int[] {3, 0, 0, 0}, got);
        }
    }

    @Test
    void aWindowHoldsRecords() {
        try (Window<Particle[]> window = Window.allocate(world, Type.of(Particle.class), 3)) {
            try (Epoch _ = window.fence()) {
                window.put(Buf.of(new Particle[] {particle(me), particle(8)}), next, 1);
            }
            assertArrayEquals(
                    new Particle[] {particle(previous), particle(8)},
                    window.local().slice(1, 2).toArray());
        }
    }

    @Test
    void sharedMemoryIsANeighboursOwnAndDiesWithTheWindow() {
        MemorySegment neighbours;
        try (Window<int[]> window = Window.allocateShared(world, Type.INT, me + 1);
                Epoch _ = window.lockAll()) {
            neighbours = window.shared(next).segment();
            assertEquals(4L * (next + 1), neighbours.byteSize());
            neighbours.setAtIndex(JAVA_INT, next, 40 + me);
            window.sync();
            world.barrier();
            window.sync();
            assertEquals(40 + previous, window.local().toArray()[me]);
        }
        assertThrows(IllegalStateException.class, () -> neighbours.get(JAVA_INT, 0));
    }

    @Test
    void aDynamicWindowReachesAttachedMemoryOnly() {
        try (Window<byte[]> window = Window.dynamic(world)) {
            Buf<int[]> memory = inScope(0, 0);
            long address = world.allGather(window.attach(memory))[next];
            try (Epoch _ = window.fence()) {
                window.put(Buf.of(new int[] {me + 1}), next, address + 4);
                fails(IndexOutOfBoundsException.class, "attached", () -> window.put(inScope(1, 2), next, address + 4));
                fails(IndexOutOfBoundsException.class, "attached", () -> window.get(inScope(1), next, 8));
            }
            assertArrayEquals(new int[] {0, previous + 1}, memory.toArray());
            fails(IllegalArgumentException.class, "overlaps", () -> window.attach(memory.slice(1, 1)));
            window.detach(memory);
            fails(IllegalArgumentException.class, "not attached", () -> window.detach(memory));
            world.barrier();
            try (Epoch _ = window.lock(next)) {
                fails(IndexOutOfBoundsException.class, "attached", () -> window.put(inScope(1), next, address));
            }
        }
    }

    @Test
    void aWindowDescribesItself() {
        try (Window<int[]> window = Window.allocate(world, Type.INT, me, Map.of("accumulate_ordering", "none"));
                Group group = window.group()) {
            window.setName("cells");
            window.setHints(Map.of("accumulate_ordering", "none"));
            assertEquals("cells", window.name());
            assertEquals("none", window.hints().getOrDefault("accumulate_ordering", "none")); // Open MPI 4 drops it.
            assertEquals(next, window.count(next));
            assertEquals(ranks, group.size());
            assertEquals(Window.Flavor.ALLOCATED, window.flavor());
            assertTrue(window.isUnified());
        }
    }
}
