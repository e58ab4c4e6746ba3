package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.array.ArrayLayout;
import io.github.panampi.mpi.array.DistributedArray;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.Param;

/**
 * The exchange of a distributed array against two hand-written {@code sendRecv}s of whole planes. Each rank has a line, a
 * square or a cube, and the two are joined at both ends.
 */
public class Ghosts extends Comparison implements Rival.Payload {
    private static final int LONGEST_SIDE = 1024;

    /** The size of one face. */
    @Param("1024")
    public int bytes;

    private double[] values = {};
    /** One cell of each plane that moves, in the order of memory. */
    private int[] samples = {};

    /** For JMH. */
    public Ghosts() {}

    @Override
    protected List<Rival> rivals() {
        int cells = bytes / Double.BYTES;
        int side = cells <= LONGEST_SIDE ? cells : (int) Math.sqrt(cells);
        int[] shape = new int[cells == 1 ? 1 : cells <= LONGEST_SIDE ? 2 : 3];
        Arrays.fill(shape, side);
        shape[0] = 2 * Math.max(side, 2);
        boolean[] periodic = Arrays.copyOf(new boolean[] {true}, shape.length);
        DistributedArray<double[]> array = scope.own(DistributedArray.create(
                world, Type.DOUBLE, ArrayLayout.of(shape).periodic(periodic)));
        values = array.values();
        int plane = array.stride(0);
        int planes = values.length / plane;
        int[] cell = Arrays.copyOf(new int[] {array.start(0) - 1}, shape.length);
        int at = array.localIndex(cell);
        samples = new int[] {at, at + plane, at + (planes - 2) * plane, at + (planes - 1) * plane};

        Buf<double[]> all = Buf.of(values);
        Buf<double[]> before = all.slice(0, plane);
        Buf<double[]> first = all.slice(plane, plane);
        Buf<double[]> last = all.slice((planes - 2L) * plane, plane);
        Buf<double[]> after = all.slice((planes - 1L) * plane, plane);
        int peer = 1 - world.rank();
        return List.of(
                new Rival(
                        "by hand",
                        repeats -> {
                            for (int i = 0; i < repeats; i++) {
                                world.sendRecv(first, peer, 0, after, peer, 0);
                                world.sendRecv(last, peer, 1, before, peer, 1);
                            }
                        },
                        this),
                new Rival(
                        "exchange",
                        repeats -> {
                            for (int i = 0; i < repeats; i++) {
                                array.exchange();
                            }
                        },
                        this),
                new Rival(
                        "split",
                        repeats -> {
                            for (int i = 0; i < repeats; i++) {
                                array.startExchange();
                                array.finishExchange();
                            }
                        },
                        this));
    }

    @Override
    public void prepare(int round) {
        values[samples[1]] = 4.0 * round + world.rank();
        values[samples[2]] = 4.0 * round + world.rank() + 2;
    }

    @Override
    public void check(int round, int repeats) {
        double theirs = 4.0 * round + 1 - world.rank();
        if (values[samples[3]] != theirs || values[samples[0]] != theirs + 2) {
            throw new IllegalStateException("The ghosts do not hold the neighbour's cells");
        }
    }
}
