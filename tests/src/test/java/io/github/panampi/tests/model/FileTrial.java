package io.github.panampi.tests.model;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.FileView;
import io.github.panampi.mpi.MpiFile;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Some reads and writes of one file, each through views of its own. The file is checked with plain Java. */
final class FileTrial {
    private static final int STEPS = 4;

    private enum Way {
        AT,
        AT_ALL,
        OWN,
        ALL,
        SHARED,
        ORDERED
    }

    /** A rank's view, and where its elements lie in the file, and how many come before another rank's. */
    private record View(FileView view, Layout pattern, long displacement, int room) {
        long place(int index) {
            long[] offsets = pattern.offsets();
            return displacement + offsets[index % offsets.length] + index / offsets.length * pattern.extent();
        }
    }

    private final Trial trial;
    private final Team team;
    private final Comm comm;
    private final Path path;
    private MpiFile file;
    /** What the file must hold. */
    private byte[] image;

    FileTrial(Trial trial, Team team, Path folder) {
        this.trial = trial;
        this.team = team;
        comm = team.comm();
        path = folder.resolve(trial.shared.nextLong(Long.MAX_VALUE) + ".bin");
    }

    void run() throws IOException {
        // Only values that every type can hold, wherever a view finds them.
        image = Element.BOOLEAN.draw(trial.shared, trial.count(Element.BYTE, 1) * 3);
        if (comm.rank() == 0) {
            Files.write(path, image);
        }
        comm.barrier();
        try (MpiFile opened =
                MpiFile.open(comm, path, MpiFile.Mode.READ, MpiFile.Mode.WRITE, MpiFile.Mode.DELETE_ON_CLOSE)) {
            file = opened;
            for (int step = 0; step < STEPS; step++) {
                run(step);
                comm.barrier();
                byte[] stored = Files.readAllBytes(path);
                Trial.expect(stored.length, image.length, "length of the file");
                Trial.expect(Arrays.mismatch(stored, image), -1, "first wrong byte of the file");
                comm.barrier();
            }
        }
    }

    private void run(int step) {
        SplittableRandom random = trial.shared;
        boolean writes = random.nextBoolean();
        // What earlier steps wrote may be no truth value.
        Element element = trial.pick(Stream.of(Element.values())
                .filter(each -> writes || step == 0 || each.fields.getFirst().value() != Element.BOOLEAN)
                .toList());
        Way way = Trial.pick(random, Way.values());
        boolean nonblocking = random.nextBoolean() && way != Way.ORDERED;
        boolean portable = random.nextInt(5) == 0;
        boolean sharesPointer = way == Way.SHARED || way == Way.ORDERED;
        int size = comm.size();
        List<View> views = views(element, sharesPointer, portable);
        int[] counts = new int[size];
        int[] starts = new int[size];
        int actor = random.nextInt(size);
        int longest = trial.count(element, 4);
        int pointer = random.nextInt(20);
        for (int rank = 0, next = pointer; rank < size; next += counts[rank++]) {
            boolean idle = views.get(rank).pattern.offsets().length == 0 || (way == Way.SHARED && rank != actor);
            int room = views.get(rank).room;
            counts[rank] = idle ? 0 : Math.min(room, random.nextBoolean() ? longest : random.nextInt(longest + 1));
            starts[rank] = sharesPointer ? next : idle || room < Integer.MAX_VALUE ? 0 : random.nextInt(20);
        }
        int me = comm.rank();
        View own = views.get(me);
        Memory memory = trial.memory(
                element,
                counts[me],
                counts[me],
                writes || element.isPrimitive() ? Memory.Views.ANY : Memory.Views.OF_ELEMENTS);
        int moved;
        if (writes) {
            trial.sends(memory, 0, trial.data(element, counts[me], step, me));
            for (int rank = 0; rank < size; rank++) {
                byte[] data = trial.data(element, counts[rank], step, rank).apply(0);
                store(element, views.get(rank), starts[rank], portable ? element.swapped(data) : data);
            }
            moved = counts[me];
        } else {
            byte[] data = load(element, own, starts[me], counts[me]);
            trial.receives(memory, 0, _ -> portable ? element.swapped(data) : data);
            moved = data.length / element.size;
        }
        String operation = (nonblocking ? "nonblocking " : "") + (writes ? "write " : "read ") + way + " of "
                + Arrays.toString(counts) + " " + element + " at " + Arrays.toString(starts) + " of " + image.length
                + " bytes through " + own.view + " " + team;
        trial.run(operation, () -> {
            file.setView(own.view);
            if (sharesPointer) {
                file.seekShared(pointer);
            } else if (way == Way.OWN || way == Way.ALL) {
                file.seek(starts[me]);
            }
            if (nonblocking) {
                Request request =
                        writes ? startWrite(way, starts[me], memory.buf) : startRead(way, starts[me], memory.buf);
                trial.perhapsCloseDatatypes();
                Trial.expect(request.await().count(element.type), (long) moved, "count");
            } else if (writes) {
                write(way, starts[me], memory.buf);
            } else {
                Trial.expect(read(way, starts[me], memory.buf).count(element.type), (long) moved, "count");
            }
            if (way == Way.OWN || way == Way.ALL) {
                Trial.expect(file.position(), (long) starts[me] + moved, "position");
            }
            if (counts[me] > 0) {
                Trial.expect(
                        file.byteOffset(starts[me]),
                        own.place(starts[me]) + element.fields.getFirst().offset(),
                        "byte offset");
            }
        });
    }

    /** Returns views that share no byte, or are all the same. */
    private List<View> views(Element element, boolean same, boolean portable) {
        SplittableRandom random = trial.shared;
        Layouts layouts = new Layouts(random, element, trial.datatypes, true, false);
        int length = random.nextInt(4) == 0 ? 1 + trial.count(element, 16) : random.nextInt(1, 13);
        List<Layout> patterns = IntStream.range(0, same ? 1 : comm.size())
                .mapToObj(_ -> layouts.draw(same || random.nextInt(8) > 0 ? length : 0, 2))
                .toList();
        long slot = patterns.stream()
                        .flatMapToLong(pattern -> Arrays.stream(pattern.offsets()))
                        .max()
                        .orElse(0)
                + element.extent;
        long header = random.nextBoolean() ? 0 : random.nextInt(100);
        List<View> views = new ArrayList<>();
        for (Layout drawn : patterns) {
            Layout pattern = drawn;
            int room = Integer.MAX_VALUE;
            if (patterns.size() > 1 && random.nextInt(6) == 0) {
                pattern = new Layout(Datatype.of(element.type), new long[1], 0, element.extent, false);
                room = (int) (slot / element.extent);
            } else if (patterns.size() > 1) {
                pattern = drawn.within(drawn.type().resized(0, slot * patterns.size()), 0, slot * patterns.size());
                trial.datatypes.add(pattern.type());
            }
            long displacement = header + slot * views.size();
            views.add(new View(
                    new FileView(displacement, Datatype.of(element.type), pattern.type(), portable),
                    pattern,
                    displacement,
                    room));
        }
        return same ? Collections.nCopies(comm.size(), views.getFirst()) : views;
    }

    private static int dataEnd(Element element) {
        return element.fields.getLast().offset() + element.fields.getLast().value().size;
    }

    private void store(Element element, View view, int start, byte[] data) {
        int count = data.length / element.size;
        if (count > 0) {
            image = Arrays.copyOf(
                    image, Math.max(image.length, (int) view.place(start + count - 1) + dataEnd(element)));
        }
        for (int i = 0; i < count; i++) {
            element.place(data, i, image, (int) view.place(start + i));
        }
    }

    /** Returns the whole elements that come before the end of the file. */
    private byte[] load(Element element, View view, int start, int count) {
        byte[] data = new byte[count * element.size];
        int found = 0;
        for (; found < count && view.place(start + found) + dataEnd(element) <= image.length; found++) {
            element.pick(image, (int) view.place(start + found), data, found);
        }
        return Arrays.copyOf(data, found * element.size);
    }

    private void write(Way way, long offset, Buf<?> data) {
        switch (way) {
            case AT -> file.writeAt(offset, data);
            case AT_ALL -> file.writeAtAll(offset, data);
            case OWN -> file.write(data);
            case ALL -> file.writeAll(data);
            case SHARED -> file.writeShared(data);
            case ORDERED -> file.writeOrdered(data);
        }
    }

    private Request startWrite(Way way, long offset, Buf<?> data) {
        return switch (way) {
            case AT -> file.iwriteAt(offset, data);
            case AT_ALL -> file.iwriteAtAll(offset, data);
            case OWN -> file.iwrite(data);
            case ALL -> file.iwriteAll(data);
            default -> file.iwriteShared(data);
        };
    }

    private Status read(Way way, long offset, Buf<?> into) {
        return switch (way) {
            case AT -> file.readAt(offset, into);
            case AT_ALL -> file.readAtAll(offset, into);
            case OWN -> file.read(into);
            case ALL -> file.readAll(into);
            case SHARED -> file.readShared(into);
            case ORDERED -> file.readOrdered(into);
        };
    }

    private Request startRead(Way way, long offset, Buf<?> into) {
        return switch (way) {
            case AT -> file.ireadAt(offset, into);
            case AT_ALL -> file.ireadAtAll(offset, into);
            case OWN -> file.iread(into);
            case ALL -> file.ireadAll(into);
            default -> file.ireadShared(into);
        };
    }
}
