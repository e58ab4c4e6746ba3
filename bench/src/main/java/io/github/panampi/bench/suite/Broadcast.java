package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.bench.suite.Traffic.Outcome;
import java.util.List;
import org.openjdk.jmh.annotations.Param;

/** A broadcast. The ranks take turns as the root, so that none can run ahead. */
public class Broadcast extends Comparison {
    /** The size of a message. */
    @Param("8")
    public int bytes;

    /** For JMH. */
    public Broadcast() {}

    @Override
    protected List<Rival> rivals() {
        Traffic memory = Traffic.inScope(scope, bytes, Outcome.EXCHANGED);
        Traffic heap = Traffic.onHeap(bytes, Outcome.EXCHANGED);
        return List.of(
                C.rival("broadcast", memory, bytes),
                new Rival("native", repeats -> broadcast(memory, repeats), memory),
                new Rival("heap", repeats -> broadcast(heap, repeats), heap));
    }

    private void broadcast(Traffic traffic, int repeats) {
        int me = world.rank();
        for (int i = 0; i < repeats; i++) {
            for (int root = 0; root < 2; root++) {
                world.broadcast(me == root ? traffic.out : traffic.in, root);
            }
        }
    }

    @Override
    protected int operationsPerRepeat() {
        return 2;
    }
}
