package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.bench.suite.Traffic.Outcome;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Op;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Param;

/** A sum of doubles over both ranks. */
public class AllReduce extends Comparison {
    /** The size of a message. */
    @Param("8")
    public int bytes;

    /** For JMH. */
    public AllReduce() {}

    @Override
    protected List<Rival> rivals() {
        Traffic memory = Traffic.inScope(scope, bytes, Outcome.SUMMED);
        List<Rival> rivals = new ArrayList<>(List.of(
                C.rival(baseline(), memory, bytes),
                typed("native", memory),
                typed("heap", Traffic.onHeap(bytes, Outcome.SUMMED))));
        if (bytes == Double.BYTES) {
            rivals.add(new Rival("scalar", repeats -> sumScalars(memory, repeats), memory));
        }
        return rivals;
    }

    /** Returns the name of the loop in {@code mpi.c}. */
    String baseline() {
        return "all_reduce";
    }

    Op sum() {
        return Op.SUM;
    }

    private Rival typed(String name, Traffic traffic) {
        Buf<?> out = Buf.of(traffic.out.segment(), Type.DOUBLE);
        Buf<?> in = Buf.of(traffic.in.segment(), Type.DOUBLE);
        return new Rival(name, repeats -> sum(out, in, repeats), traffic);
    }

    private void sum(Buf<?> out, Buf<?> in, int repeats) {
        Op op = sum();
        for (int i = 0; i < repeats; i++) {
            world.allReduce(out, in, op);
        }
    }

    private void sumScalars(Traffic traffic, int repeats) {
        double value = traffic.out.segment().get(ValueLayout.JAVA_DOUBLE, 0);
        Op op = sum();
        double sum = 0;
        for (int i = 0; i < repeats; i++) {
            sum = world.allReduce(value, op);
        }
        traffic.in.segment().set(ValueLayout.JAVA_DOUBLE, 0, sum);
    }
}
