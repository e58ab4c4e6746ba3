package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Rival;
import io.github.panampi.bench.suite.Traffic.Outcome;
import io.github.panampi.memory.Buf;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The ping-pong of heap arrays through the typed API, with Open MPI's JNI binding as the baseline. */
public class HeapOverJni extends PingPong {
    /** For JMH. */
    public HeapOverJni() {}

    @Override
    protected List<Rival> rivals() {
        byte[] out = new byte[bytes];
        byte[] in = new byte[bytes];
        Rival jni = new Rival(
                "JNI",
                OtherBinding.player(out, in, bytes).orElseThrow(),
                new Traffic(Buf.of(out), Buf.of(in), Outcome.EXCHANGED));
        Set<String> onHeap = Set.of("heap", "zero-copy");
        return Stream.concat(Stream.of(jni), super.rivals().stream().filter(rival -> onHeap.contains(rival.name())))
                .toList();
    }
}
