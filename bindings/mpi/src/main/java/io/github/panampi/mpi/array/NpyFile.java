package io.github.panampi.mpi.array;

import static io.github.panampi.mpi.internal.support.FileSteps.onAll;
import static io.github.panampi.mpi.internal.support.FileSteps.onFirst;
import static io.github.panampi.mpi.internal.support.FileSteps.requireRegular;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Datatype.Order;
import io.github.panampi.mpi.FileView;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.MpiFile;
import io.github.panampi.mpi.MpiFile.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Saves and loads the blocks of all ranks as one file in NumPy's format. */
final class NpyFile {
    private NpyFile() {}

    /** Writes a draft and renames it, so that a job that dies meanwhile leaves the last file whole. */
    static void save(Comm comm, Blocks blocks, Buf<?> memory, Path path) throws IOException {
        byte[] header = NpyHeader.encode(memory.type(), blocks.layout.shape);
        List<String> resolved = new ArrayList<>();
        onFirst(comm, () -> {
            resolved.add(target(path).toString());
            Files.write(Path.of(resolved.getFirst() + ".part"), header);
        });
        Path target = Path.of(comm.broadcastObject(comm.rank() == 0 ? resolved.getFirst() : null, Codec.utf8(), 0));
        Path draft = Path.of(target + ".part");
        try {
            try (Views views = new Views(blocks, memory);
                    MpiFile file = open(comm, draft, Mode.WRITE)) {
                onAll(comm, () -> file.setView(FileView.of(header.length, views.inFile(Order.ROW_MAJOR))));
                onAll(comm, () -> file.writeAll(views.of(blocks.own, Order.ROW_MAJOR)));
                onAll(comm, file::sync);
            }
            onFirst(comm, () -> Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE));
        } catch (IOException e) {
            // What is left of the draft is of no use, and may be what has filled the device.
            boolean _ = comm.rank() == 0 && draft.toFile().delete();
            throw e;
        }
    }

    /** Follows a link, which the renaming would replace. */
    private static Path target(Path path) throws IOException {
        if (Files.exists(path)) {
            requireRegular(path);
            return path.toRealPath();
        }
        Path absolute = path.toAbsolutePath();
        return Objects.requireNonNull(absolute.getParent()).toRealPath().resolve(absolute.getFileName());
    }

    static void load(Comm comm, Blocks blocks, Buf<?> memory, Path path) throws IOException {
        NpyHeader header = header(comm, path);
        onFirst(comm, () -> header.require(path, memory.type(), blocks.layout.shape));
        Order order = header.fortranOrder() ? Order.COLUMN_MAJOR : Order.ROW_MAJOR;
        try (Views views = new Views(blocks, memory);
                MpiFile file = open(comm, path, Mode.READ)) {
            FileView view = FileView.of(header.bytes(), views.inFile(order));
            onAll(comm, () -> file.setView(header.bigEndian() ? view.external32() : view));
            onAll(comm, () -> {
                if (file.readAll(views.of(blocks.own, order)).count(memory.type()) < blocks.own.cells()) {
                    throw new IOException(path + " was cut short while it was read");
                }
            });
        }
    }

    /** Every rank reads it, which also shows that every rank sees the file. */
    static NpyHeader header(Comm comm, Path path) throws IOException {
        List<NpyHeader> read = new ArrayList<>();
        onAll(comm, () -> {
            requireRegular(path);
            read.add(NpyHeader.read(path));
        });
        return read.getFirst();
    }

    private static MpiFile open(Comm comm, Path path, Mode mode) throws IOException {
        onAll(comm, () -> requireRegular(path));
        try {
            return MpiFile.open(comm, path, mode);
        } catch (MpiException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
