package io.github.panampi.bench.suite;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.github.panampi.bench.harness.Rival;
import io.github.panampi.bench.suite.Traffic.Outcome;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.Stream;

/** {@link PingPong} beside {@link Bare} downcalls, which shows how much of the cost over C is the JVM's. */
public class Floor extends PingPong {
    /** For JMH. */
    public Floor() {}

    @Override
    protected List<Rival> rivals() {
        Traffic memory = Traffic.inScope(scope, bytes, Outcome.EXCHANGED);
        Traffic heap = Traffic.onHeap(bytes, Outcome.EXCHANGED);
        return Stream.concat(
                        super.rivals().stream().filter(rival -> !rival.name().equals("zero-copy")),
                        Stream.of(
                                new Rival("bare native", repeats -> play(memory, repeats), memory),
                                new Rival("bare heap", repeats -> playCopied(heap, memory, repeats), heap)))
                .toList();
    }

    private void play(Traffic memory, int repeats) {
        long out = memory.out.segment().address();
        long in = memory.in.segment().address();
        int peer = 1 - world.rank();
        for (int i = 0; i < repeats; i++) {
            if (peer == 1) {
                Bare.send(out, bytes, peer);
                Bare.receive(in, bytes, peer);
            } else {
                Bare.receive(in, bytes, peer);
                Bare.send(out, bytes, peer);
            }
        }
    }

    private void playCopied(Traffic heap, Traffic staging, int repeats) {
        byte[] from = (byte[]) heap.out.segment().heapBase().orElseThrow();
        byte[] to = (byte[]) heap.in.segment().heapBase().orElseThrow();
        MemorySegment out = staging.out.segment();
        MemorySegment in = staging.in.segment();
        int peer = 1 - world.rank();
        for (int i = 0; i < repeats; i++) {
            if (peer == 1) {
                send(from, out, peer);
                receive(in, to, peer);
            } else {
                receive(in, to, peer);
                send(from, out, peer);
            }
        }
    }

    private static void send(byte[] array, MemorySegment staging, int peer) {
        MemorySegment.copy(array, 0, staging, JAVA_BYTE, 0, array.length);
        Bare.send(staging.address(), array.length, peer);
    }

    private static void receive(MemorySegment staging, byte[] array, int peer) {
        Bare.receive(staging.address(), array.length, peer);
        MemorySegment.copy(staging, JAVA_BYTE, 0, array, 0, array.length);
    }
}
