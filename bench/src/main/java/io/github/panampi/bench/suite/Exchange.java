package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.bench.suite.Traffic.Outcome;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Request;
import java.util.List;
import org.openjdk.jmh.annotations.Param;

/** Both ranks start a receive and a send, and wait for each. */
public class Exchange extends Comparison {
    /** The size of a message. */
    @Param("8")
    public int bytes;

    /** For JMH. */
    public Exchange() {}

    @Override
    protected List<Rival> rivals() {
        Traffic memory = Traffic.inScope(scope, bytes, Outcome.EXCHANGED);
        Traffic heap = Traffic.onHeap(bytes, Outcome.EXCHANGED);
        return List.of(
                C.rival("exchange", memory, bytes),
                typed("native", memory),
                typed("heap", heap),
                typed("zero-copy", new Traffic(heap.out.zeroCopy(), heap.in.zeroCopy(), Outcome.EXCHANGED)));
    }

    private Rival typed(String name, Traffic traffic) {
        return new Rival(name, repeats -> exchange(traffic.out, traffic.in, repeats), traffic);
    }

    private void exchange(Buf<?> out, Buf<?> in, int repeats) {
        int peer = 1 - world.rank();
        for (int i = 0; i < repeats; i++) {
            Request receive = world.irecv(in, peer, Suite.TAG);
            Request send = world.isend(out, peer, Suite.TAG);
            receive.await();
            send.await();
        }
    }
}
