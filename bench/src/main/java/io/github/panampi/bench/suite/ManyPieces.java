package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.bench.suite.Traffic.Outcome;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Neighbors;
import io.github.panampi.mpi.Pieces;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Param;

/** The time for each piece of 8 bytes, in the V and W forms of an all-to-all on a graph with so many edges to the other rank. */
public class ManyPieces extends Comparison {
    /** The size of all pieces together. */
    @Param("80")
    public int bytes;

    /** For JMH. */
    public ManyPieces() {}

    @Override
    protected List<Rival> rivals() {
        int[] peers = new int[operationsPerRepeat()];
        long[] counts = new long[peers.length];
        Arrays.fill(peers, 1 - world.rank());
        Arrays.fill(counts, Long.BYTES);
        Comm graph = scope.own(world.createDistGraph(Neighbors.of(peers), Neighbors.of(peers), false, Map.of()));
        Traffic memory = Traffic.inScope(scope, bytes, Outcome.EXCHANGED);
        C.loop("open_graph", memory.out.segment(), memory.in.segment(), peers.length)
                .accept(1);
        scope.own(() -> C.loop("close_graph", memory.out.segment(), memory.in.segment(), 0)
                .accept(1));
        Traffic heap = Traffic.onHeap(bytes, Outcome.EXCHANGED);
        Pieces<byte[]> out = Pieces.of(heap.out, counts);
        Pieces<byte[]> in = Pieces.of(heap.in, counts);
        List<Buf<byte[]>> sent = slices(heap.out);
        List<Buf<byte[]>> received = slices(heap.in);
        return List.of(
                C.rival("pieces", memory, peers.length),
                repeating("V", heap, () -> graph.neighborAllToAllV(out, in)),
                repeating("W", heap, () -> graph.neighborAllToAllW(sent, received)),
                repeating("W, new Bufs", heap, () -> graph.neighborAllToAllW(slices(heap.out), slices(heap.in))));
    }

    private List<Buf<byte[]>> slices(Buf<byte[]> whole) {
        return IntStream.range(0, operationsPerRepeat())
                .mapToObj(i -> whole.slice((long) i * Long.BYTES, Long.BYTES))
                .toList();
    }

    private static Rival repeating(String name, Traffic traffic, Runnable call) {
        return new Rival(
                name,
                repeats -> {
                    for (int i = 0; i < repeats; i++) {
                        call.run();
                    }
                },
                traffic);
    }

    @Override
    protected int operationsPerRepeat() {
        return bytes / Long.BYTES;
    }
}
