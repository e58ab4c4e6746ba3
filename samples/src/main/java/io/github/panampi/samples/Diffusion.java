package io.github.panampi.samples;

import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.array.ArrayLayout;
import io.github.panampi.mpi.array.DistributedArray;
import io.github.panampi.mpi.array.DistributedArray.Part;
import io.github.panampi.mpi.array.DistributedArray.RowAction;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A wave fades in a periodic cube, by a stencil of seven points. Every 50 steps the cube is saved as {@code
 * diffusion-STEP.npy}, and a later job of any size carries on from the last such file. The result must match the formula.
 */
public final class Diffusion {
    private static final int SIDE = 48;
    private static final int STEPS_PER_CHECKPOINT = 50;
    private static final double RATE = 0.1;
    private static final double ANGLE = 2 * Math.PI / SIDE;

    private Diffusion() {}

    /** Takes the number of steps in all (default 100), and the folder of the checkpoints (default the current one). */
    public static void main(String[] args) {
        int steps = args.length > 0 ? Integer.parseUnsignedInt(args[0]) : 100;
        Path folder = Path.of(args.length > 1 ? args[1] : ".");
        Mpi.run(mpi -> {
            Comm world = mpi.world();
            ArrayLayout layout = ArrayLayout.of(SIDE, SIDE, SIDE).periodic();
            var now = DistributedArray.create(world, Type.DOUBLE, layout);
            var next = DistributedArray.create(world, Type.DOUBLE, layout);

            int first = world.broadcast(lastCheckpoint(folder, steps), 0);
            if (first > 0) {
                now.load(checkpoint(folder, first));
            } else {
                double[] u = now.values();
                now.forEachCell((at, i, j, k) -> u[at] = wave(i, j, k, 0));
            }
            for (int step = first + 1; step <= steps; step++) {
                advance(now, next);
                var old = now;
                now = next;
                next = old;
                if (step % STEPS_PER_CHECKPOINT == 0) {
                    now.save(checkpoint(folder, step));
                }
            }

            double[] u = now.values();
            now.forEachCell((at, i, j, k) -> {
                if (!(Math.abs(u[at] - wave(i, j, k, steps)) < 1e-12)) {
                    throw new AssertionError("The cell " + i + ", " + j + ", " + k + " differs from the formula");
                }
            });
            world.barrier();
            if (world.rank() == 0) {
                System.out.println(
                        "Steps " + first + " to " + steps + " on " + world.size() + " ranks match the formula");
            }
        });
    }

    /** Computes the inner cells while the ghosts travel. */
    private static void advance(DistributedArray<double[]> now, DistributedArray<double[]> next) {
        double[] u = now.values();
        double[] v = next.values();
        int x = now.stride(0);
        int y = now.stride(1);
        RowAction stencil = (from, to) -> {
            for (int at = from; at < to; at++) {
                v[at] = u[at]
                        + RATE * (u[at - x] + u[at + x] + u[at - y] + u[at + y] + u[at - 1] + u[at + 1] - 6 * u[at]);
            }
        };
        now.startExchange();
        now.forEachRow(Part.INNER, stencil);
        now.finishExchange();
        now.forEachRow(Part.RIM, stencil);
    }

    /** The stencil shrinks this wave by the same factor in every step. */
    private static double wave(int i, int j, int k, int step) {
        double factor = 1 + 2 * RATE * (Math.cos(ANGLE) + Math.cos(2 * ANGLE) + Math.cos(3 * ANGLE) - 3);
        return Math.pow(factor, step) * Math.sin(ANGLE * (i + 2 * j + 3 * k));
    }

    private static int lastCheckpoint(Path folder, int steps) {
        int step = steps - steps % STEPS_PER_CHECKPOINT;
        while (step > 0 && !Files.exists(checkpoint(folder, step))) {
            step -= STEPS_PER_CHECKPOINT;
        }
        return step;
    }

    private static Path checkpoint(Path folder, int step) {
        return folder.resolve("diffusion-" + step + ".npy");
    }
}
