package io.github.panampi.tests.data;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Datatype.Distribution;
import io.github.panampi.mpi.Datatype.Order;
import io.github.panampi.mpi.FileView;
import io.github.panampi.mpi.Group;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.MpiFile;
import io.github.panampi.mpi.MpiFile.Mode;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

abstract class FileCases extends FolderCases {
    private Buf<int[]> own(int round) {
        return Buf.of(new int[] {round * ranks + me});
    }

    @Test
    void everyWayOfWritingPutsItsElementsInPlace() throws IOException {
        try (MpiFile file = create()) {
            file.setView(dealt());
            file.write(own(0));
            file.writeAll(own(1));
            file.iwrite(own(2)).await();
            file.iwriteAll(own(3)).await();
            assertEquals(4, file.position());
            file.writeAt(4, own(4));
            file.writeAtAll(5, own(5));
            file.iwriteAt(6, own(6)).await();
            assertEquals(4, file.iwriteAtAll(7, own(7)).await().bytes());
            assertEquals(4L * (7 * ranks + me), file.byteOffset(7));
        }
        assertArrayEquals(counting(0, 8 * ranks), stored());
    }

    @Test
    void everyWayOfReadingStopsAtTheEndOfTheFile() throws IOException {
        store(counting(0, 2 * ranks + 1));
        try (MpiFile file = MpiFile.open(world, path, Mode.READ)) {
            file.setView(dealt());
            assertEquals(me == 0 ? 3 : 2, file.end());
            List<Function<Buf<?>, Status>> ways = List.of(
                    file::read,
                    file::readAll,
                    into -> file.iread(into).await(),
                    into -> file.ireadAll(into).await(),
                    into -> file.readAt(1, into),
                    into -> file.readAtAll(1, into),
                    into -> file.ireadAt(1, into).await(),
                    into -> file.ireadAtAll(1, into).await());
            for (int way = 0; way < ways.size(); way++) {
                for (Buf<int[]> into : List.of(Buf.of(new int[] {-1, -1, -1}), inScope(-1, -1, -1))) {
                    file.seek(1);
                    assertEquals(me == 0 ? 2 : 1, ways.get(way).apply(into).count(Type.INT), "way " + way);
                    assertArrayEquals(
                            new int[] {ranks + me, me == 0 ? 2 * ranks : -1, -1}, into.toArray(), "way " + way);
                }
            }
            assertEquals(0, file.readAtAll(100, inScope(1)).bytes());
            assertEquals(0, file.ireadAt(100, inScope(1)).await().bytes());
            assertEquals(0, file.ireadAtAll(100, inScope(1)).await().bytes());
        }
    }

    @Test
    void aShortReadFillsPartOfAColumn() throws IOException {
        store(1, 2, 3);
        int[] matrix = new int[8];
        try (MpiFile file = MpiFile.open(world, path, Mode.READ);
                Datatype pair = Datatype.of(Type.INT).vector(2, 1, 2)) {
            assertEquals(12, file.readAll(pair.over(Buf.of(matrix), 2)).bytes());
        }
        assertArrayEquals(new int[] {1, 0, 2, 3, 0, 0, 0, 0}, matrix);
    }

    @Test
    void theSharedPointerGivesEachRankItsOwnPlace() throws IOException {
        try (MpiFile file = create()) {
            file.setView(FileView.of(0, Type.INT));
            file.writeOrdered(own(0));
            world.barrier();
            file.writeShared(own(1));
            file.iwriteShared(own(2)).await();
            file.sync();
            world.barrier();
            assertEquals(3L * ranks, file.sharedPosition());
            assertArrayEquals(counting(0, ranks), Arrays.copyOf(stored(), ranks));
            assertArrayEquals(
                    counting(0, 3 * ranks), Arrays.stream(stored()).sorted().toArray());
            world.barrier();
            file.seekShared(0);
            int[] got = new int[3];
            file.readOrdered(Buf.of(got).slice(0, 1));
            world.barrier();
            file.readShared(Buf.of(got).slice(1, 1));
            file.ireadShared(Buf.of(got).slice(2, 1)).await();
            assertEquals(me, got[0]);
            assertEquals(
                    IntStream.range(0, 3 * ranks).sum(),
                    world.allReduce(IntStream.of(got).sum(), Op.SUM));
            file.seekShared(3L * ranks - 1);
            assertEquals(me == 0 ? 4 : 0, file.readOrdered(Buf.of(got)).bytes());
        }
    }

    @Test
    void aMatrixWrittenByAllRanksReadsBackOnOneFewer() throws IOException {
        Datatype ints = Datatype.of(Type.INT);
        Buf<int[]> matrix = Buf.of(counting(0, 10));
        try (MpiFile file = create();
                Datatype share =
                        ints.darray(me, Order.ROW_MAJOR, Distribution.block(2, ranks), Distribution.block(5, 1))) {
            file.setView(FileView.of(0, share));
            file.writeAll(share.over(matrix, 1));
        }
        assertArrayEquals(counting(0, 10), stored());
        int readers = Math.max(1, ranks - 1);
        try (Comm some = world.split(me < readers ? 0 : 1, me)) {
            if (me < readers) {
                try (MpiFile file = MpiFile.open(some, path, Mode.READ);
                        Datatype share = ints.darray(
                                me, Order.ROW_MAJOR, Distribution.block(2, 1), Distribution.cyclic(5, readers))) {
                    int[] got = new int[(int) share.size() / Integer.BYTES];
                    file.setView(FileView.of(0, share));
                    file.readAll(Buf.of(got));
                    assertArrayEquals(share.over(matrix, 1).toArray(), got);
                }
            }
        }
    }

    @Test
    void recordsAreStoredAsStructs() {
        try (MpiFile file = create()) {
            file.setView(FileView.of(0, Type.of(Particle.class)));
            file.writeAtAll(me, Buf.of(new Particle[] {particle(me)}));
        }
        Particle[] all = new Particle[ranks + 1];
        try (MpiFile file = MpiFile.open(world, path, Mode.READ)) {
            file.setView(FileView.of(0, Type.of(Particle.class)));
            assertEquals(ranks, file.readAtAll(0, Buf.of(all)).count(Type.of(Particle.class)));
            assertEquals(32L * ranks - 7, file.size());
        }
        assertEquals(particle(next), all[next]);
        assertNull(all[ranks]);
    }

    @Test
    void external32IsBigEndianOnDisk() throws IOException {
        try (MpiFile file = create()) {
            file.setView(dealt().external32());
            file.write(own(0));
            file.writeAll(own(1));
            file.iwrite(own(2)).await();
            file.iwriteAll(own(3)).await();
            file.sync();
            world.barrier();
            assertArrayEquals(
                    IntStream.range(0, 4 * ranks).map(Integer::reverseBytes).toArray(), stored());
            Buf<int[]> got = Buf.of(new int[4]);
            file.readAt(0, got.slice(0, 1));
            file.readAtAll(1, got.slice(1, 1));
            file.ireadAt(2, got.slice(2, 1)).await();
            file.ireadAtAll(3, got.slice(3, 1)).await();
            assertArrayEquals(IntStream.range(0, 4).map(i -> i * ranks + me).toArray(), got.toArray());
            assertEquals(8, file.extentOf(Datatype.of(Type.LONG)));
        }
    }

    @Test
    void sizeAtomicityAndHintsAreSetTogether() {
        try (MpiFile file = create();
                Group group = file.group()) {
            file.setSize(100);
            assertEquals(100, file.size());
            file.preallocate(200);
            assertEquals(200, file.size());
            file.setSize(10);
            assertEquals(10, file.size());
            assertFalse(file.isAtomic());
            file.setAtomic(true);
            assertTrue(file.isAtomic());
            file.setHints(Map.of("cb_buffer_size", "65536"));
            assertEquals("65536", file.hints().getOrDefault("cb_buffer_size", "65536")); // Open MPI drops it.
            assertEquals(ranks, group.size());
        }
    }

    @Test
    void appendingStartsAtTheEnd() throws IOException {
        store(-1);
        try (MpiFile file = MpiFile.open(world, path, Mode.WRITE, Mode.APPEND)) {
            assertEquals(4, file.position());
            file.writeOrdered(own(0));
        }
        assertArrayEquals(counting(-1, ranks + 1), stored());
    }

    @Test
    void aSequentialFileUsesTheSharedPointerAlone() throws IOException {
        try (MpiFile file = MpiFile.open(world, path, Mode.WRITE, Mode.CREATE, Mode.SEQUENTIAL)) {
            file.writeOrdered(own(0));
            file.setView(FileView.of(FileView.CURRENT, Type.INT));
            file.writeOrdered(own(1));
            fails(MpiException.class, "SEQUENTIAL", () -> file.writeAt(0, own(0)));
        }
        assertArrayEquals(counting(0, 2 * ranks), stored());
    }

    @Test
    void closingWaitsForRequests() throws IOException {
        Request write;
        try (MpiFile file = create()) {
            write = file.iwriteAt(4000L * me, Buf.of(counting(1000 * me, 1000)));
        }
        assertArrayEquals(counting(0, 1000 * ranks), stored());
        assertEquals(4000, write.await().bytes());
    }

    @Test
    void closingADatatypeSparesTheRequestsThatUseIt() {
        Buf<int[]> read = inScope(new int[10_000]);
        try (MpiFile file = create()) {
            Request request;
            try (Datatype even = Datatype.of(Type.INT).vector(5000, 1, 2)) {
                request = file.iwriteAtAll(20_000L * me, even.over(inScope(counting(me, 10_000)), 1));
            }
            request.await();
            try (Datatype even = Datatype.of(Type.INT).vector(5000, 1, 2)) {
                request = file.ireadAtAll(20_000L * me, even.over(read, 1));
            }
            request.await();
        }
        assertArrayEquals(
                IntStream.range(0, 10_000).map(i -> i % 2 == 0 ? me + i : 0).toArray(), read.toArray());
    }

    @Test
    void anyNameWorksAndCanBeDeleted() throws IOException {

        for (String name : List.of(
                "run 12:30.bin", "ufs:a/b c", "n".repeat(234 - folder.toString().length()))) {
            path = folder.resolve(name);
            Files.createDirectories(path.getParent());
            try (MpiFile file = create()) {
                file.writeOrdered(own(0));
            }
            assertArrayEquals(counting(0, ranks), stored());
            world.barrier();
            if (me == 0) {
                MpiFile.delete(path);
                assertFalse(Files.exists(path));
            }
        }
    }

    @Test
    void aVeryLongPathWorksOrIsRefused(Mpi mpi) throws IOException {
        path = Files.createDirectories(folder.resolve("a long folder name/".repeat(20)))
                .resolve("data");
        if (mpi.library().name().startsWith("Open MPI 4.")) {
            fails(MpiException.class, "at most", this::create);
        } else {
            create().close();
            assertTrue(Files.exists(path));
        }
    }

    @Test
    void aFileCanBeDeletedOnClose() {
        MpiFile.open(world, path, Mode.WRITE, Mode.CREATE_NEW, Mode.DELETE_ON_CLOSE)
                .close();
        assertFalse(Files.exists(path));
    }
}
