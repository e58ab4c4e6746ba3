package io.github.panampi.samples.guide;

import static io.github.panampi.samples.guide.Guide.expect;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.AttributeKey;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Grid;
import io.github.panampi.mpi.Neighbors;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Similarity;
import java.util.List;
import java.util.Map;

/** The examples of docs/communicators.md. */
final class CommunicatorsGuide {
    private static final int TAG = 0;

    private static final AttributeKey<Comm> OWN = AttributeKey.<Comm>create().deletedBy(Comm::close);

    private static Comm ownCopyOf(Comm comm) {
        if (comm.attribute(OWN).isEmpty()) {
            comm.setAttribute(OWN, comm.dup());
        }
        return comm.attribute(OWN).orElseThrow();
    }

    private CommunicatorsGuide() {}

    static void run(Comm world) {
        int peer = 1 - world.rank();
        rows(world, 1.5);
        grid(world);
        graph(world, peer, peer);
        expect(Similarity.CONGRUENT, ownCopyOf(world).compare(world));
        expect(Similarity.IDENTICAL, ownCopyOf(world).compare(ownCopyOf(world)));
    }

    private static void rows(Comm world, double value) {
        double rowSum;
        try (Comm row = world.split(world.rank() / 4, 0)) { // color, key
            rowSum = row.allReduce(value, Op.SUM);
        }
        expect(2 * value, rowSum);
    }

    private static void grid(Comm world) {
        Buf<int[]> edge = Buf.of(new int[] {7});
        Buf<int[]> halo = Buf.of(new int[1]);

        int[] dimensions = Grid.balance(world.size(), 0, 0); // 12 ranks: 4 by 3
        boolean[] periodic = {true, false};
        try (Comm plane = world.createGrid(dimensions, periodic, true).orElseThrow()) {
            Grid.Shift down = plane.grid().shift(0, 1); // dimension, steps
            plane.sendRecv(edge, down.destination(), TAG, halo, down.source(), TAG);
        }
        expect(new int[] {7}, halo.toArray());
    }

    private static void graph(Comm world, int left, int right) {
        Comm ring = world.createDistGraph(Neighbors.of(left), Neighbors.of(right), false, Map.of());
        List<Integer> sources = ring.distGraph().sources().ranks();

        expect(List.of(left), sources);
        ring.close();
    }
}
