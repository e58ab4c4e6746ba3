import io.github.panampi.memory.*;
import io.github.panampi.mpi.*;
import io.github.panampi.mpi.array.*;
import io.github.panampi.mpi.array.DistributedArray.Part;

void main() {
    Mpi.run(mpi -> {
        Comm world = mpi.world();
        var heat = DistributedArray.create(world, Type.DOUBLE, ArrayLayout.of(65, 65));
        double[] u = heat.values();
        int down = heat.stride(0);
        heat.forEachCell(Part.OUTSIDE, (at, row, _, _) -> u[at] = row < 0 ? 100 : 0);

        for (int step = 0; step < 10_000; step++) {
            heat.exchange();
            double[] old = u.clone();
            heat.forEachRow((from, to) -> {
                for (int at = from; at < to; at++) {
                    u[at] = (old[at - down] + old[at + down] + old[at - 1] + old[at + 1]) / 4;
                }
            });
        }

        heat.save(Path.of("sheet.npy"));
        if (heat.owner(32, 32) == world.rank()) {
            IO.println("The middle is at " + Math.round(u[heat.localIndex(32, 32)]) + " degrees");
        }
    });
}
