package io.github.panampi.samples.guide;

import static io.github.panampi.samples.guide.Guide.expect;

import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.ValueRequest;
import java.util.List;

/** The examples of docs/objects.md. */
final class ObjectsGuide {
    private static final int TAG = 0;

    private ObjectsGuide() {}

    static void run(Comm world) {
        objects(world, 1 - world.rank());
        shuffle(world);
    }

    private static void objects(Comm world, int peer) {
        record Job(String name, List<Double> weights) {}
        Codec<Job> jobs = Codec.of(Job.class);

        ValueRequest<Job> later = world.irecvObject(jobs, peer, TAG);
        world.sendObject(new Job("tides", List.of(0.5)), jobs, peer, TAG);
        Job theirs = later.get();

        String names = world.allReduceObject(theirs.name(), Codec.utf8(), (left, right) -> left + ", " + right);

        expect(new Job("tides", List.of(0.5)), theirs);
        expect("tides, tides", names);
    }

    private static void shuffle(Comm world) {
        record Sale(String shop, long cents) {}
        List<Sale> sales = List.of(new Sale("north", 250), new Sale("market", 990));

        List<Sale> mine = world.shuffle(
                sales, Codec.of(Sale.class), sale -> Math.floorMod(sale.shop().hashCode(), world.size()));

        expect(2, mine.size());
        expect(mine.getFirst(), mine.getLast());
    }
}
