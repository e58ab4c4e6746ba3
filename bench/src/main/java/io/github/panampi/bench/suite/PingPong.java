package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.bench.suite.Traffic.Outcome;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import java.util.List;
import org.openjdk.jmh.annotations.Param;

/** The one-way latency of a blocking send and receive. */
public class PingPong extends Comparison {
    /** The size of a message. */
    @Param("8")
    public int bytes;

    /** For JMH. */
    public PingPong() {}

    @Override
    protected List<Rival> rivals() {
        Traffic memory = Traffic.inScope(scope, bytes, Outcome.EXCHANGED);
        Traffic heap = Traffic.onHeap(bytes, Outcome.EXCHANGED);
        Traffic offset = Traffic.likeAnArray(scope, bytes, Outcome.EXCHANGED);
        return List.of(
                C.rival("ping_pong", memory, bytes),
                new Rival("C, off a line", C.rival("ping_pong", offset, bytes).work(), offset),
                typed("native", memory),
                typed("heap", heap));
    }

    private Rival typed(String name, Traffic traffic) {
        return new Rival(name, repeats -> play(world, traffic.out, traffic.in, repeats), traffic);
    }

    static void play(Comm world, Buf<?> out, Buf<?> in, int repeats) {
        if (world.rank() == 0) {
            for (int i = 0; i < repeats; i++) {
                world.send(out, 1, Suite.TAG);
                world.recv(in, 1, Suite.TAG);
            }
        } else {
            for (int i = 0; i < repeats; i++) {
                world.recv(in, 0, Suite.TAG);
                world.send(out, 0, Suite.TAG);
            }
        }
    }

    @Override
    protected int operationsPerRepeat() {
        return 2;
    }
}
