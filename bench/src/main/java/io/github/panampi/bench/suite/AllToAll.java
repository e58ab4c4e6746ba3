package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.bench.suite.Traffic.Outcome;
import java.util.List;
import org.openjdk.jmh.annotations.Param;

/** An all-to-all, with a message for each rank. */
public class AllToAll extends Comparison {
    /** The size of a message. */
    @Param("8")
    public int bytes;

    /** For JMH. */
    public AllToAll() {}

    @Override
    protected List<Rival> rivals() {
        Traffic memory = Traffic.inScope(scope, 2 * bytes, Outcome.TRANSPOSED);
        Traffic heap = Traffic.onHeap(2 * bytes, Outcome.TRANSPOSED);
        return List.of(
                C.rival("all_to_all", memory, bytes),
                new Rival("native", repeats -> transpose(memory, repeats), memory),
                new Rival("heap", repeats -> transpose(heap, repeats), heap));
    }

    private void transpose(Traffic traffic, int repeats) {
        for (int i = 0; i < repeats; i++) {
            world.allToAll(traffic.out, traffic.in);
        }
    }
}
