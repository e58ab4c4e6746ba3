package io.github.panampi.samples;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.FileView;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiFile;
import io.github.panampi.mpi.MpiFile.Mode;
import io.github.panampi.mpi.Op;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;

/**
 * Moves particles for some steps and saves them through MPI-IO, so that a job of any other size can carry on.
 *
 * <p>{@code Checkpoint FILE} restarts from the file if it exists, and saves to it. With no file, it does so twice on a
 * scratch file: on all ranks, and then on one fewer.
 */
public final class Checkpoint {
    private static final long MAGIC = 0x54504B43_4D4E4150L; // "PANMCKPT"
    private static final long VERSION = 1;
    private static final int PARTICLES = 10_007;
    private static final int STEPS = 100;

    /** The start of the file. The particles follow in the order of their ids, with no padding. */
    private record Header(long magic, long version, long step, long particles) {}

    private record Particle(long id, double place, double speed) {
        static Particle at(long id, long step) {
            return new Particle(id, Math.sin((double) id), 0).after(step);
        }

        /** Swings on a spring. */
        Particle after(long steps) {
            double x = place;
            double v = speed;
            for (long i = 0; i < steps; i++) {
                v -= 0.01 * x;
                x += 0.01 * v;
            }
            return new Particle(id, x, v);
        }
    }

    private Checkpoint() {}

    /** Runs on any number of ranks. */
    public static void main(String[] args) {
        Mpi.run(mpi -> {
            Comm world = mpi.world();
            if (args.length > 0) {
                carryOn(world, Path.of(args[0]));
                return;
            }
            Path path = Path.of(
                    "checkpoint-" + world.broadcast(ProcessHandle.current().pid(), 0) + ".bin");
            carryOn(world, path);
            boolean stays = world.rank() < Math.max(1, world.size() - 1);
            try (Comm fewer = world.split(stays ? 0 : 1, world.rank())) {
                if (stays) {
                    carryOn(fewer, path);
                }
            }
            if (world.rank() == 0) {
                MpiFile.delete(path);
            }
        });
    }

    private static void carryOn(Comm comm, Path path) throws IOException {
        int first = PARTICLES * comm.rank() / comm.size();
        Particle[] own = new Particle[PARTICLES * (comm.rank() + 1) / comm.size() - first];
        long start = 0;
        if (comm.allReduce(Files.exists(path), Op.OR)) {
            start = load(comm, path, first, own);
        } else {
            Arrays.setAll(own, i -> Particle.at(first + i, 0));
        }
        long step = start + STEPS;
        Arrays.setAll(own, i -> own[i].after(STEPS));
        for (int i = 0; i < own.length; i++) {
            if (!own[i].equals(Particle.at(first + i, step))) {
                throw new AssertionError(own[i] + " is not where a run without a restart has it at step " + step);
            }
        }
        save(comm, path, step, first, own);
        if (comm.rank() == 0) {
            System.out.println("Moved " + PARTICLES + " particles from step " + start + " to step " + step + " on "
                    + comm.size() + " ranks");
        }
    }

    /** Fills this rank's particles, and returns their step. */
    private static long load(Comm comm, Path path, int first, Particle[] own) throws IOException {
        try (MpiFile file = MpiFile.open(comm, path, Mode.READ)) {
            Header[] read = new Header[1];
            if (file.readAtAll(0, Buf.of(read)).bytes() == 0 || read[0].magic() != MAGIC) {
                throw new IOException(path + " is not a checkpoint");
            }
            Header header = read[0];
            if (header.version() != VERSION || header.particles() != PARTICLES) {
                throw new IOException(path + " has version " + header.version() + " and " + header.particles()
                        + " particles, but this program reads version " + VERSION + " and " + PARTICLES);
            }
            file.setView(body());
            if (file.readAtAll(first, Buf.of(own)).count(Type.of(Particle.class)) < own.length) {
                throw new IOException(path + " is cut short");
            }
            return header.step();
        }
    }

    /** Writes a new file and renames it, so that a job that dies meanwhile leaves the last checkpoint whole. */
    private static void save(Comm comm, Path path, long step, int first, Particle[] own) throws IOException {
        Path draft = path.resolveSibling(path.getFileName() + ".new");
        try (MpiFile file = MpiFile.open(comm, draft, Mode.WRITE, Mode.CREATE)) {
            file.setSize(0);
            if (comm.rank() == 0) {
                file.writeAt(0, Buf.of(new Header[] {new Header(MAGIC, VERSION, step, PARTICLES)}));
            }
            file.setView(body());
            file.writeAtAll(first, Buf.of(own));
            file.sync();
        }
        if (comm.rank() == 0) {
            Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        }
        comm.barrier();
    }

    private static FileView body() {
        return FileView.of(Type.of(Header.class).dataSize(), Type.of(Particle.class));
    }
}
