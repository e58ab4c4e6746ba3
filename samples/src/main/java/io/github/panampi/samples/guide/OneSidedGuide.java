package io.github.panampi.samples.guide;

import static io.github.panampi.samples.guide.Guide.expect;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Epoch;
import io.github.panampi.mpi.Window;

/** The example of docs/one-sided.md. */
final class OneSidedGuide {
    private OneSidedGuide() {}

    static void run(Comm world) {
        int neighbour = 1 - world.rank();
        double[] values = {world.rank() + 0.5};
        double[] mine;
        try (Window<double[]> window = Window.allocate(world, Type.DOUBLE, 100)) {
            try (Epoch _ = window.fence()) {
                window.put(Buf.of(values), neighbour, 10); // rank, index
            }
            mine = window.local().toArray();
        }
        expect(neighbour + 0.5, mine[10]);
    }
}
