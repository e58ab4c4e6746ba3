package io.github.panampi.samples.guide;

import static io.github.panampi.samples.guide.Guide.expect;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Pieces;
import io.github.panampi.mpi.Request;
import java.util.Arrays;

/** The examples of docs/collectives.md. */
final class CollectivesGuide {
    private static final int STEPS = 3;

    private CollectivesGuide() {}

    static void run(Mpi mpi) {
        Comm world = mpi.world();
        singleValues(world, world.rank() + 0.5, world.rank() + 3);
        nonblocking(world);
        if (mpi.supports(Feature.PERSISTENT_COLLECTIVES)) {
            persistent(world);
        }
        pieces(world);
        reductions(world, world.rank() + 0.5, 12L + 6L * world.rank());
    }

    private static void singleValues(Comm world, double mine, int myCount) {
        double total = world.allReduce(mine, Op.SUM);
        int offset = world.exclusiveScan(myCount, Op.SUM).orElse(0); // rank 0 has no result
        int[] counts = world.allGather(myCount);

        expect(2.0, total);
        expect(3 * world.rank(), offset);
        expect(new int[] {3, 4}, counts);
    }

    private static void nonblocking(Comm world) {
        Buf<int[]> data = Buf.of(new int[] {1, world.rank()});
        Buf<int[]> result = Buf.of(new int[2]);

        Request sum = world.nonblocking().allReduce(data, result, Op.SUM);
        // Other work goes here.
        sum.await();

        expect(new int[] {2, 1}, result.toArray());
    }

    private static void persistent(Comm world) {
        int[] values = {1};
        try (PersistentRequest sum = world.persistent().allReduceInPlace(Buf.of(values), Op.SUM)) {
            for (int step = 0; step < STEPS; step++) {
                sum.start(); // reads the values as they are now
                sum.await();
            }
        }
        expect(1 << STEPS, values[0]);
    }

    private static void pieces(Comm world) {
        int[] items = {1, 2, 3, 4, 5};
        int[] room = new int[8];
        long[] counts = {2L + world.rank(), 2L + world.rank()};
        long[] offsets = {4, 0};

        Pieces<int[]> outgoing = Pieces.of(Buf.of(items), 2, 3); // one after another
        Pieces<int[]> spread = Pieces.of(Buf.of(room), counts, offsets); // anywhere, in any order
        world.allToAllV(outgoing, spread);

        Pieces<int[]> arrived = world.allToAllV(outgoing); // the receiver gives no counts
        int[] fromRankOne = arrived.get(1).toArray();

        expect(outgoing.get(world.rank()).toArray(), fromRankOne);
        expect(fromRankOne, Arrays.copyOf(room, fromRankOne.length));
    }

    private static void reductions(Comm world, double error, long mine) {
        record Worst(double error, int rank) {}
        Worst worst = world.allReduce(new Worst(error, world.rank()), Op.MAX_LOC);

        record Totals(long count, double error) {}
        Totals totals = world.allReduce(new Totals(mine, error), Op.SUM);

        Op gcd = Op.ofLongs(CollectivesGuide::gcd).commutative();
        long common = world.allReduce(mine, gcd);

        expect(new Worst(1.5, 1), worst);
        expect(new Totals(world.allReduce(mine, Op.SUM), world.allReduce(error, Op.SUM)), totals);
        expect(6L, common);
    }

    private static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }
}
