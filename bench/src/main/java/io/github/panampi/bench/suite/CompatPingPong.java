package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.bench.suite.Traffic.Outcome;
import io.github.panampi.memory.Buf;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import mpi.MPI;
import org.openjdk.jmh.annotations.Param;

/** The one-way latency through {@code mpi.*}: ours, and that of another {@code mpi.jar} if one was named. */
public class CompatPingPong extends Comparison {
    /** The size of a message. */
    @Param("8")
    public int bytes;

    /** For JMH. */
    public CompatPingPong() {}

    @Override
    protected List<Rival> rivals() {
        ByteBuffer out = MPI.newByteBuffer(bytes);
        ByteBuffer in = MPI.newByteBuffer(bytes);
        Traffic direct = new Traffic(Buf.of(out), Buf.of(in), Outcome.EXCHANGED);
        byte[] outArray = new byte[bytes];
        byte[] inArray = new byte[bytes];
        Traffic arrays = new Traffic(Buf.of(outArray), Buf.of(inArray), Outcome.EXCHANGED);

        List<Rival> rivals = new ArrayList<>(List.of(C.rival("ping_pong", direct, bytes)));
        add(rivals, "direct", out, in, direct);
        add(rivals, "array", outArray, inArray, arrays);
        return rivals;
    }

    private void add(List<Rival> rivals, String name, Object out, Object in, Traffic traffic) {
        rivals.add(new Rival(name, new CompatPlayer(out, in, bytes), traffic));
        OtherBinding.player(out, in, bytes).ifPresent(other -> rivals.add(new Rival("other " + name, other, traffic)));
    }

    @Override
    protected int operationsPerRepeat() {
        return 2;
    }
}
