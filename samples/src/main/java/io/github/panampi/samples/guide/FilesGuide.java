package io.github.panampi.samples.guide;

import static io.github.panampi.samples.guide.Guide.expect;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Datatype.Distribution;
import io.github.panampi.mpi.Datatype.Order;
import io.github.panampi.mpi.FileView;
import io.github.panampi.mpi.MpiFile;
import io.github.panampi.mpi.MpiFile.Mode;
import java.nio.file.Path;

/** The examples of docs/files.md. */
final class FilesGuide {
    private static final int ROWS = 2;
    private static final int COLUMNS = 3;

    private FilesGuide() {}

    static void run(Comm world) {
        Path path = Path.of("guide-" + world.broadcast(ProcessHandle.current().pid(), 0) + ".bin");
        double[] values = {world.rank(), 0.5, 1.5};
        try (MpiFile file = MpiFile.open(world, path, Mode.WRITE, Mode.CREATE)) {
            file.setView(FileView.of(0, Type.DOUBLE));
            file.writeAtAll((long) world.rank() * values.length, Buf.of(values));
        }

        double[] ownRows = new double[COLUMNS];
        Distribution down = Distribution.block(ROWS, world.size());
        Distribution across = Distribution.block(COLUMNS, 1);
        try (Datatype share = Datatype.of(Type.DOUBLE).darray(world.rank(), Order.ROW_MAJOR, down, across);
                MpiFile file = MpiFile.open(world, path, Mode.READ, Mode.DELETE_ON_CLOSE)) {
            file.setView(FileView.of(0, share));
            file.readAll(Buf.of(ownRows));
        }
        expect(values, ownRows);
    }
}
