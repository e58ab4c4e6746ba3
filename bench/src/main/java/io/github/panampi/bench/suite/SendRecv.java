package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.bench.suite.Traffic.Outcome;
import io.github.panampi.memory.Buf;
import java.util.List;
import org.openjdk.jmh.annotations.Param;

/** Both ranks send and receive in one call. */
public class SendRecv extends Comparison {
    /** The size of a message. */
    @Param("8")
    public int bytes;

    /** For JMH. */
    public SendRecv() {}

    @Override
    protected List<Rival> rivals() {
        Traffic memory = Traffic.inScope(scope, bytes, Outcome.EXCHANGED);
        return List.of(
                C.rival("send_recv", memory, bytes),
                typed("native", memory),
                typed("heap", Traffic.onHeap(bytes, Outcome.EXCHANGED)));
    }

    private Rival typed(String name, Traffic traffic) {
        return new Rival(name, repeats -> exchange(traffic.out, traffic.in, repeats), traffic);
    }

    private void exchange(Buf<?> out, Buf<?> in, int repeats) {
        int peer = 1 - world.rank();
        for (int i = 0; i < repeats; i++) {
            world.sendRecv(out, peer, Suite.TAG, in, peer, Suite.TAG);
        }
    }
}
