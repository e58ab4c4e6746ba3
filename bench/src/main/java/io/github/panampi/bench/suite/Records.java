package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.bench.suite.Traffic.Outcome;
import io.github.panampi.memory.Buf;
import java.util.Arrays;
import java.util.List;

/** A ping-pong of an array of 1,024 records of four doubles, against one of structs. */
public class Records extends Comparison {
    private static final int COUNT = 1024;

    private record Particle(double x, double y, double z, double mass) {}

    /** For JMH. */
    public Records() {}

    @Override
    protected List<Rival> rivals() {
        Traffic structs = Traffic.inScope(scope, COUNT * 4 * Double.BYTES, Outcome.EXCHANGED);
        Particles particles = new Particles();
        Buf<?> out = Buf.of(particles.out);
        Buf<?> in = Buf.of(particles.in);
        return List.of(
                C.rival("records", structs, COUNT),
                new Rival("heap", repeats -> PingPong.play(world, out, in, repeats), particles));
    }

    @Override
    protected int operationsPerRepeat() {
        return 2;
    }

    private final class Particles implements Rival.Payload {
        final Particle[] out = new Particle[COUNT];
        final Particle[] in = new Particle[COUNT];

        @Override
        public void prepare(int round) {
            Arrays.setAll(out, i -> new Particle(round, world.rank(), i, 1));
        }

        @Override
        public void check(int round, int repeats) {
            for (int i = 0; i < COUNT; i++) {
                if (!new Particle(round, 1 - world.rank(), i, 1).equals(in[i])) {
                    throw new IllegalStateException("Rank " + world.rank() + " has " + in[i] + " at " + i);
                }
            }
        }
    }
}
