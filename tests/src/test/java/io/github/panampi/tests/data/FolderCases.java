package io.github.panampi.tests.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.FileView;
import io.github.panampi.mpi.MpiFile;
import io.github.panampi.mpi.MpiFile.Mode;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives all ranks one new folder for each test. */
abstract class FolderCases extends Cases {
    Path folder;
    Path path;

    @BeforeEach
    void shareFolder(@TempDir Path own) {
        byte[] name = Arrays.copyOf(own.toString().getBytes(StandardCharsets.UTF_8), 1024);
        world.broadcast(Buf.of(name), 0);
        folder = Path.of(new String(name, StandardCharsets.UTF_8).trim());
        path = folder.resolve("data.bin");
    }

    @AfterEach
    void leaveFolder() {
        world.barrier();
    }

    MpiFile create() {
        return MpiFile.open(world, path, Mode.READ, Mode.WRITE, Mode.CREATE);
    }

    /** Reads the file without MPI. */
    int[] stored() throws IOException {
        return Buf.of(MemorySegment.ofArray(Files.readAllBytes(path)), Type.INT).toArray();
    }

    /** Writes the file without MPI. */
    void store(int... values) throws IOException {
        if (me == 0) {
            Files.write(path, MemorySegment.ofArray(values).toArray(JAVA_BYTE));
        }
        world.barrier();
    }

    /** Returns the view of every int whose index is this rank, modulo the number of ranks. */
    FileView dealt() {
        return FileView.of(4L * me, scope.own(Datatype.of(Type.INT).resized(0, 4L * ranks)));
    }
}
