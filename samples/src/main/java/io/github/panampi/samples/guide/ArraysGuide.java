package io.github.panampi.samples.guide;

import static io.github.panampi.samples.guide.Guide.expect;

import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.array.ArrayLayout;
import io.github.panampi.mpi.array.DistributedArray;
import io.github.panampi.mpi.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The examples of docs/arrays.md, and that of text in docs/files.md. */
final class ArraysGuide {
    private ArraysGuide() {}

    static void run(Comm world) throws IOException {
        Path path = Path.of("guide-" + world.broadcast(ProcessHandle.current().pid(), 0) + ".tmp");
        try (var grid = DistributedArray.create(
                world, Type.DOUBLE, ArrayLayout.of(200, 100).periodic())) {
            double[] u = grid.values();
            grid.forEachCell((at, i, j, _) -> u[at] = 100 * i + j);
            grid.exchange();
            double above = u[grid.localIndex(grid.start(0) - 1, 7)]; // a copy of the neighbour's cell
            grid.save(path);
            expect(world.rank() == 0 ? 19_907.0 : 9907.0, above);
        }

        ArrayLayout layout = ArrayLayout.of(DistributedArray.shapeOf(world, path));
        try (var grid = DistributedArray.create(world, Type.DOUBLE, layout)) {
            grid.load(path);
            expect(100.0 * grid.start(0), grid.values()[grid.localIndex(grid.start(0), 0)]);
        }

        if (world.rank() == 0) {
            Files.writeString(path, "ERROR one\nfine\nERROR two\n");
        }
        world.barrier();
        try (Stream<String> lines = TextFile.lines(world, path)) {
            long errors =
                    world.allReduce(lines.filter(line -> line.contains("ERROR")).count(), Op.SUM);
            expect(2L, errors);
        }
        if (world.rank() == 0) {
            Files.delete(path);
        }
    }
}
