package io.github.panampi.tests.model;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Epoch;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Window;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * A job that draws operations from seeds, and compares all memory that they could touch with plain Java.
 *
 * <p>Its arguments are a folder, the first seed, the least number of operations, and optionally the only chapter to run.
 * A seed stands alone, so one that fails can be run again as the first, on as many ranks. Before each operation a rank
 * writes it to {@code rank-N.txt} in the folder, which is what remains of a job that crashes or hangs.
 */
public final class RandomPrograms {
    /** With this many datatypes open, MPICH 4.0 starts to lose data. */
    private static final int OPEN_DATATYPES = 800;

    private enum Chapter {
        MESSAGES(20),
        COLLECTIVES(45),
        REDUCTIONS(28),
        WINDOWS(4),
        FILES(3);

        /** Of a hundred seeds. A window or a file takes several operations. */
        final int share;

        Chapter(int share) {
            this.share = share;
        }

        static Chapter draw(SplittableRandom random) {
            int dice = random.nextInt(100);
            for (Chapter chapter : values()) {
                dice -= chapter.share;
                if (dice < 0) {
                    return chapter;
                }
            }
            throw new AssertionError(dice);
        }
    }

    private final Mpi mpi;
    private final Path folder;
    private final List<Optional<Team>> teams;
    private final RandomAccessFile journal;
    private long seed;
    private String operation = "";
    private long operations;

    private RandomPrograms(Mpi mpi, Path folder, RandomAccessFile journal) {
        this.mpi = mpi;
        this.folder = folder;
        this.journal = journal;
        teams = Team.all(mpi.world());
    }

    public static void main(String[] args) {
        Mpi.run(mpi -> {
            Comm world = mpi.world();
            Path folder = Path.of(args[0]);
            try (RandomAccessFile journal = new RandomAccessFile(
                    folder.resolve("rank-" + world.rank() + ".txt").toFile(), "rw")) {
                RandomPrograms programs = new RandomPrograms(mpi, folder, journal);
                programs.run(
                        Long.parseLong(args[1]),
                        Long.parseLong(args[2]),
                        args.length > 3 ? Chapter.valueOf(args[3].toUpperCase(Locale.ROOT)) : null);
                if (world.rank() == 0) {
                    System.out.println(programs.operations + " operations agree with the model");
                }
            }
        });
    }

    private void run(long first, long wanted, Chapter only) throws IOException {
        try (Window<byte[]> window = Window.allocate(mpi.self(), Type.BYTE, OPEN_DATATYPES + 3);
                Epoch _ = window.lock(0)) {
            for (int gap = 2; gap < OPEN_DATATYPES; gap++) {
                window.as(Datatype.of(Type.BYTE).vector(2, 1, gap)).get(Buf.of(new byte[2]), 0, 0);
            }
        }
        seed = first;
        // Rank 0 is in every team, so it alone counts all operations.
        while (mpi.world().broadcast(operations, 0) < wanted) {
            for (long last = seed + Math.min(wanted, 50); seed < last; seed++) {
                try (Trial trial = new Trial(mpi, seed, this::begin)) {
                    operation = "while preparing";
                    run(trial, only);
                } catch (RuntimeException | AssertionError e) {
                    throw new AssertionError(place(), e);
                }
            }
        }
    }

    private void run(Trial trial, Chapter only) throws IOException {
        Chapter chapter = Chapter.draw(trial.shared);
        int ranks = mpi.world().size();
        boolean between = trial.shared.nextInt(5) == 0 && ranks > 1 && chapter.compareTo(Chapter.WINDOWS) < 0;
        int index = between
                ? trial.shared.nextInt(ranks, teams.size())
                : Math.max(trial.shared.nextInt(ranks), trial.shared.nextInt(ranks));
        Team team = teams.get(index).orElse(null);
        if (team == null || (only != null && only != chapter)) {
            return;
        }
        switch (chapter) {
            case MESSAGES -> new MessageTrial(trial, team).run();
            case COLLECTIVES -> new CollectiveTrial(trial, team).run();
            case REDUCTIONS -> new ReductionTrial(trial, team).run();
            case WINDOWS -> new WindowTrial(trial, team).run();
            case FILES -> new FileTrial(trial, team, folder).run();
        }
    }

    private String place() {
        return "Seed " + seed + " on rank " + mpi.world().rank() + " of "
                + mpi.world().size() + ": " + operation;
    }

    private void begin(String next) {
        operation = next;
        operations++;
        try {
            byte[] line = (place() + "\n").getBytes(StandardCharsets.UTF_8);
            journal.seek(0);
            journal.write(line);
            journal.setLength(line.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
