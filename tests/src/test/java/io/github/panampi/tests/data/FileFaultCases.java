package io.github.panampi.tests.data;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.FileView;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.MpiFile;
import io.github.panampi.mpi.MpiFile.Mode;
import io.github.panampi.mpi.Window;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

abstract class FileFaultCases extends FolderCases {
    private static final int ROOM = 1 << 16;

    @Test
    void aMissingFileIsAnExceptionWithItsPath() {
        for (Path missing : List.of(path, folder.resolve("at 12:30"), folder.resolve("no/folder"))) {
            MpiException opening =
                    fails(MpiException.class, missing.toString(), () -> MpiFile.open(world, missing, Mode.READ));
            assertEquals(ErrorClass.NO_SUCH_FILE, opening.errorClass(), opening.getMessage());
            MpiException deleting = fails(MpiException.class, missing.toString(), () -> MpiFile.delete(missing));
            assertEquals(ErrorClass.NO_SUCH_FILE, deleting.errorClass());
        }
        fails(MpiException.class, "directory", () -> MpiFile.open(world, folder, Mode.READ));
    }

    @Test
    void anExistingFileIsNotCreatedAnew() throws IOException {
        store(7);
        MpiException failure = fails(
                MpiException.class, path.toString(), () -> MpiFile.open(world, path, Mode.WRITE, Mode.CREATE_NEW));
        assertEquals(ErrorClass.FILE_EXISTS, failure.errorClass());
        assertArrayEquals(new int[] {7}, stored());
    }

    @Test
    void misuseIsRefusedBeforeItReachesTheLibrary() throws IOException {
        store(7);
        fails(IllegalArgumentException.class, "READ or WRITE", () -> MpiFile.open(world, path));
        try (MpiFile file = MpiFile.open(world, path, Mode.READ);
                Datatype backwards = Datatype.of(Type.INT).indexed(1, new int[] {1, 0})) {
            file.setView(FileView.of(0, Type.INT));
            fails(MpiException.class, "Mode.WRITE", () -> file.write(inScope(1)));
            fails(IllegalArgumentException.class, "whole number", () -> file.read(Buf.of(new byte[3])));
            fails(IllegalArgumentException.class, "offset", () -> file.readAt(-1, inScope(1)));
            fails(IllegalArgumentException.class, "offset", () -> file.seek(Long.MAX_VALUE));
            fails(IllegalArgumentException.class, "rise", () -> FileView.of(0, backwards));
        }
    }

    @Test
    void aWriteThatFindsNoRoomIsAnExceptionWithThePath() throws Throwable {
        List<BiConsumer<MpiFile, Buf<?>>> ways = List.of(
                MpiFile::write,
                MpiFile::writeShared,
                MpiFile::writeAll,
                MpiFile::writeOrdered,
                (file, data) -> file.iwrite(data).await(),
                (file, data) -> file.iwriteShared(data).await(),
                (file, data) -> file.iwriteAll(data).await());
        for (int way = 0; way < ways.size(); way++) {
            for (boolean strided : new boolean[] {false, true}) {
                boolean shared = way % 2 == 1;
                path = folder.resolve(way + "-" + strided);
                BiConsumer<MpiFile, Buf<?>> write = ways.get(way);
                try (MpiFile file = create()) {
                    file.setView(strided && !shared ? dealt() : FileView.of(0, Type.INT));
                    long usual = limitFileSize(ROOM);
                    try {
                        fails(MpiException.class, path.toString(), () -> write.accept(file, Buf.of(counting(1, ROOM))));
                    } finally {
                        limitFileSize(usual);
                    }
                }
            }
        }
    }

    /** No room is reserved for a sequential file, nor for a sparse view. */
    @Test
    void aCollectiveWriteWithoutReservedRoomKeepsItsOrderAndReportsAFullDevice() throws Throwable {
        try (MpiFile file = MpiFile.open(world, path, Mode.WRITE, Mode.CREATE, Mode.SEQUENTIAL)) {
            file.writeOrdered(Buf.of(counting(10 * me, 10)));
            long usual = limitFileSize(40L * ranks);
            try {
                fails(MpiException.class, path.toString(), () -> file.writeOrdered(Buf.of(counting(0, 10))));
            } finally {
                limitFileSize(usual);
            }
        }
        assertArrayEquals(counting(0, 10 * ranks), stored());
        try (MpiFile file = create();
                Datatype sparse = Datatype.of(Type.INT).resized(0, 4096)) {
            file.setView(FileView.of(4L * me, sparse));
            file.writeAtAll(1, Buf.of(new int[] {-1, -2, -3}));
        }
        assertEquals(-3, stored()[3 * 1024 + next]);
        assertEquals(0, stored()[2 * 1024 + ranks]);
    }

    /** Makes this process's writes stop short as on a full device, and returns the former limit. */
    private static long limitFileSize(long bytes) throws Throwable {
        int resource = 1; // RLIMIT_FSIZE
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment limits = arena.allocate(JAVA_LONG, 2);
            assertEquals(0, (int) libc("getrlimit").invokeExact(resource, limits));
            long former = limits.get(JAVA_LONG, 0);
            limits.set(JAVA_LONG, 0, bytes);
            assertEquals(0, (int) libc("setrlimit").invokeExact(resource, limits));
            return former;
        }
    }

    private static MethodHandle libc(String name) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(
                linker.defaultLookup().findOrThrow(name), FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS));
    }

    @Test
    void aHintThatMustBeANumberIsRefusedUnlessItIsOne() {
        for (String key : List.of("cb_buffer_size", "cb_nodes", "ind_rd_buffer_size", "ind_wr_buffer_size")) {
            for (String value : List.of("0", "-5", "16M", "4294967296")) {
                fails(
                        IllegalArgumentException.class,
                        key + " must be a whole number",
                        () -> MpiFile.open(world, path, Map.of(key, value), Mode.WRITE, Mode.CREATE));
            }
        }
        fails(
                IllegalArgumentException.class,
                "power of two",
                () -> Window.allocate(world, Type.INT, 1, Map.of("mpi_minimum_memory_alignment", "3")));
        try (MpiFile file = MpiFile.open(world, path, Map.of("cb_buffer_size", "65536"), Mode.WRITE, Mode.CREATE)) {
            file.setHints(file.hints());
        }
    }
}
