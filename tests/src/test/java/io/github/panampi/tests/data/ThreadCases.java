package io.github.panampi.tests.data;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Epoch;
import io.github.panampi.mpi.FileView;
import io.github.panampi.mpi.MpiFile;
import io.github.panampi.mpi.MpiFile.Mode;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Window;
import io.github.panampi.tests.support.Threads;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Windows and files on which several threads of each rank work at once. */
public abstract class ThreadCases extends FolderCases {
    private static final int THREADS = 3;
    private static final int ROUNDS = 10;
    private static final int PIECE = 100;

    @Test
    void threadsInOneEpochDrawEachTicketOnce() throws Exception {
        try (Window<long[]> counter = Window.allocate(world, Type.LONG, 1)) {
            List<long[]> drawn;
            try (Epoch _ = counter.lockAll()) {
                drawn = Threads.each(
                        THREADS,
                        _ -> LongStream.range(0, ROUNDS)
                                .map(_ -> counter.fetchAndOp(1, 0, 0, Op.SUM))
                                .toArray());
            }
            long[] mine = drawn.stream().flatMapToLong(LongStream::of).toArray();
            assertThat(world.allGatherV(Buf.of(mine)).buffer().toArray())
                    .containsExactlyInAnyOrder(
                            LongStream.range(0, (long) ranks * THREADS * ROUNDS).toArray());
        }
    }

    /** An array is copied, and the copy is kept until a flush, which here may be another thread's. */
    @Test
    void threadsInOneEpochPutAndGetArraysOfTheirOwn() throws Exception {
        try (Window<int[]> window = Window.create(world, scope.allocate(Type.INT, THREADS * PIECE));
                Epoch _ = window.lockAll()) {
            Threads.each(THREADS, thread -> {
                for (int round = 0; round < ROUNDS; round++) {
                    int[] sent = counting(1000 * thread + round, PIECE);
                    int[] got = new int[PIECE];
                    window.put(Buf.of(sent), next, (long) thread * PIECE);
                    window.flush(next);
                    window.get(Buf.of(got), next, (long) thread * PIECE);
                    window.flush(next);
                    assertThat(got).isEqualTo(sent);
                }
                return null;
            });
        }
    }

    @Test
    void threadsLockDifferentRanksOfOneWindow() throws Exception {
        try (Window<int[]> window = Window.allocate(world, Type.INT, 1)) {
            Threads.each(ranks, target -> {
                int[] value = new int[1];
                for (int round = 0; round < ROUNDS; round++) {
                    try (Epoch _ = window.lock(target)) {
                        window.get(Buf.of(value), target, 0);
                        window.flush(target);
                        window.put(Buf.of(new int[] {value[0] + 1}), target, 0);
                    }
                }
                return null;
            });
            world.barrier();
            try (Epoch _ = window.lock(me)) {
                assertThat(window.local().toArray()).containsExactly(ranks * ROUNDS);
            }
        }
    }

    @Test
    void threadsMakeAndFenceWindowsOfTheirOwn() throws Exception {
        List<Comm> comms = oneForEachThread();
        List<Integer> received = Threads.each(THREADS, thread -> {
            for (int round = 0; round < ROUNDS; round++) {
                Window.allocate(comms.get(thread), Type.INT, 1).close();
            }
            try (Window<int[]> window = Window.allocate(comms.get(thread), Type.INT, 1)) {
                try (Epoch _ = window.fence()) {
                    window.put(Buf.of(new int[] {100 * thread + me}), next, 0);
                }
                return window.local().toArray()[0];
            }
        });
        assertThat(received).containsExactly(previous, 100 + previous, 200 + previous);
    }

    @Test
    void threadsWriteAndReadTheirOwnPartsOfOneFile() throws Exception {
        try (MpiFile file = create()) {
            file.setView(FileView.of(0, Type.INT));
            Threads.each(THREADS, thread -> {
                for (int round = 0; round < ROUNDS; round++) {
                    int start = ((round * ranks + me) * THREADS + thread) * PIECE;
                    int[] read = new int[PIECE];
                    if (round % 2 == 0) {
                        file.writeAt(start, Buf.of(counting(start, PIECE)));
                        file.ireadAt(start, Buf.of(read)).await();
                    } else {
                        file.iwriteAt(start, Buf.of(counting(start, PIECE))).await();
                        file.readAt(start, Buf.of(read));
                    }
                    assertThat(read).isEqualTo(counting(start, PIECE));
                }
                return null;
            });
        }
        world.barrier();
        assertThat(stored()).isEqualTo(counting(0, ROUNDS * ranks * THREADS * PIECE));
    }

    @Test
    void orderedWritesAndReadsKeepTheOrderOfTheRanks() throws Exception {
        int[] read = new int[PIECE];
        try (MpiFile file = create()) {
            file.setView(FileView.of(0, Type.INT));
            file.writeOrdered(Buf.of(counting(me * PIECE, PIECE)));
            file.sync();
            file.seekShared(0);
            file.readOrdered(Buf.of(read));
        }
        assertThat(read).isEqualTo(counting(me * PIECE, PIECE));
        assertThat(stored()).isEqualTo(counting(0, ranks * PIECE));
    }

    @Test
    void threadsOpenAndWriteFilesOfTheirOwnCollectively() throws Exception {

        List<Comm> comms = oneForEachThread();
        Threads.each(THREADS, thread -> {
            // Each rank lets another thread in first.
            LockSupport.parkNanos(thread == me ? 0 : 100_000_000);
            try (MpiFile file = MpiFile.open(
                    comms.get(thread), folder.resolve("of" + thread), Mode.READ, Mode.WRITE, Mode.CREATE)) {
                file.setView(FileView.of(0, Type.INT));
                int[] values = counting(1000 * thread + me * PIECE, PIECE);
                for (int round = 0; round < ROUNDS; round++) {
                    int[] read = new int[PIECE];
                    file.writeAtAll((long) me * PIECE, Buf.of(values));
                    file.ireadAtAll((long) me * PIECE, Buf.of(read)).await();
                    assertThat(read).isEqualTo(values);
                }
            }
            return null;
        });
        world.barrier();
        for (int thread = 0; thread < THREADS; thread++) {
            path = folder.resolve("of" + thread);
            assertThat(stored()).isEqualTo(counting(1000 * thread, ranks * PIECE));
        }
    }

    /** Collective calls on one communicator must not overlap. */
    private List<Comm> oneForEachThread() {
        return IntStream.range(0, THREADS).mapToObj(_ -> scope.own(world.dup())).toList();
    }
}
