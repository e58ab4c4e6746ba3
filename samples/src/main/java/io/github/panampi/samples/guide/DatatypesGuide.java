package io.github.panampi.samples.guide;

import static io.github.panampi.samples.guide.Guide.expect;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Packer;
import io.github.panampi.mpi.Status;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The examples of docs/datatypes.md. */
final class DatatypesGuide {
    private static final int TAG = 0;

    private DatatypesGuide() {}

    static void run(Comm world) {
        int peer = 1 - world.rank();
        records(world, peer);
        columns(world, peer);
        packing(world);
    }

    private static void records(Comm world, int peer) {
        record Point(float x, float y) {}
        record Particle(int id, double mass, Point place) {}

        Particle[] leaving = {new Particle(7, 1.5, new Point(2, 3))};
        Particle[] arriving = new Particle[100];
        Status status = world.sendRecv(Buf.of(leaving), peer, TAG, Buf.of(arriving), peer, TAG);
        long arrived = status.count(Type.of(Particle.class));

        expect(leaving, Arrays.copyOf(arriving, (int) arrived));
    }

    private static void columns(Comm world, int peer) {
        double[] cells = IntStream.range(0, 24).asDoubleStream().toArray();
        Buf<double[]> matrix = Buf.of(cells);
        try (Datatype column = Datatype.of(Type.DOUBLE).vector(4, 1, 6)) { // of a 4 x 6 matrix
            Buf<double[]> first = column.over(matrix, 1);
            Buf<double[]> last = column.over(matrix, 5, 1); // origin, count
            world.sendRecv(first, peer, TAG, last, peer, TAG);
        }
        expect(new double[] {18, 19, 20, 21, 22, 18}, Arrays.copyOfRange(cells, 18, 24));
    }

    private static void packing(Comm world) {
        Buf<int[]> header = Buf.of(new int[] {2});
        Buf<double[]> body = Buf.of(new double[] {0.5, 1.5});

        Packer packer = Packer.of(world); // or Packer.external32()
        Buf<byte[]> bytes = Buf.of(Type.BYTE.newArray(packer.size(header) + packer.size(body)));
        long position = packer.pack(header, bytes, 0);
        packer.pack(body, bytes, position);

        double[] unpacked = new double[2];
        packer.unpack(bytes, position, Buf.of(unpacked));
        expect(body.toArray(), unpacked);
    }
}
