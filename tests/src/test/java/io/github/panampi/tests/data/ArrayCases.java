package io.github.panampi.tests.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.array.ArrayLayout;
import io.github.panampi.mpi.array.DistributedArray;
import io.github.panampi.mpi.array.DistributedArray.Part;
import io.github.panampi.mpi.text.TextFile;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Distributed arrays, their files, and shares of a text file. */
public abstract class ArrayCases extends FolderCases {
    private static final int UNTOUCHED = -1;

    /** Numbers a cell as NumPy's {@code arange(n).reshape(shape)} does. */
    private static int number(int[] shape, int... cell) {
        int number = 0;
        for (int d = 0; d < shape.length; d++) {
            number = number * shape[d] + Math.floorMod(cell[d], shape[d]);
        }
        return number;
    }

    private static DistributedArray<int[]> numbered(Comm comm, ArrayLayout layout) {
        DistributedArray<int[]> array = DistributedArray.create(comm, Type.INT, layout);
        Arrays.fill(array.values(), UNTOUCHED);
        array.forEachCell((at, i, j, k) -> array.values()[at] = number(array.shape(), i, j, k));
        return array;
    }

    @Test
    void anExchangeFillsJustTheGhostsThatStandForCells() {
        SplittableRandom random = new SplittableRandom(ranks);
        for (int round = 0; round < 72; round++) {
            int ghosts = random.nextInt(3);
            int[] shape = random.ints(1 + round % 3, Math.max(1, ghosts), round < 66 ? 8 : 40)
                    .toArray();
            boolean[] periodic = new boolean[shape.length];
            IntStream.range(0, shape.length).forEach(d -> periodic[d] = random.nextBoolean());
            boolean corners = random.nextBoolean();
            ArrayLayout faces = ArrayLayout.of(shape).ghosts(ghosts).periodic(periodic);
            try (DistributedArray<int[]> array = numbered(world, corners ? faces.corners() : faces)) {
                if (round % 2 == 0) {
                    array.exchange();
                } else {
                    array.startExchange();
                    array.finishExchange();
                }
                checkCells(array, ghosts, periodic, corners);
            }
        }
    }

    private void checkCells(DistributedArray<int[]> array, int ghosts, boolean[] periodic, boolean corners) {
        int[] shape = array.shape();
        String[] parts = new String[array.values().length];
        Arrays.fill(parts, "");
        for (Part part : Part.values()) {
            array.forEachCell(part, (at, _, _, _) -> parts[at] += part + " ");
        }
        int[] expected = new int[parts.length];
        String[] expectedParts = new String[parts.length];
        for (int at = 0; at < parts.length; at++) {
            int[] cell = array.globalIndex(at);
            int beyond = 0;
            boolean outside = false;
            boolean rim = false;
            for (int d = 0; d < shape.length; d++) {
                beyond += cell[d] < array.start(d) || cell[d] >= array.end(d) ? 1 : 0;
                outside |= !periodic[d] && (cell[d] < 0 || cell[d] >= shape[d]);
                rim |= cell[d] < array.start(d) + ghosts || cell[d] >= array.end(d) - ghosts;
            }
            boolean unspecified = beyond > 1 && !corners && !outside;
            expected[at] = outside ? UNTOUCHED : unspecified ? array.values()[at] : number(shape, cell);
            expectedParts[at] = outside ? "OUTSIDE " : beyond > 0 ? "" : rim ? "OWN RIM " : "OWN INNER ";
            assertThat(array.localIndex(cell) == at && (beyond > 0 || array.owner(cell) == me))
                    .isTrue();
        }
        assertThat(array.values()).isEqualTo(expected);
        assertThat(parts).isEqualTo(expectedParts);
    }

    @Test
    void anExchangeIsApartFromTheProgramsMessagesAndMisuseIsRefused() {
        try (DistributedArray<int[]> array = numbered(world, ArrayLayout.of(9).periodic());
                var wildcard = world.irecv(inScope(0), Comm.ANY_SOURCE, Comm.ANY_TAG)) {
            fails(IllegalStateException.class, "startExchange first", array::finishExchange);
            array.startExchange();
            fails(IllegalStateException.class, "finishExchange first", array::exchange);
            array.finishExchange();
            assertThat(wildcard.test()).isFalse();
        }
        fails(
                IllegalArgumentException.class,
                "primitives",
                () -> DistributedArray.create(world, Type.of(Point.class), ArrayLayout.of(9)));
        if (ranks > 1) {
            fails(IllegalArgumentException.class, "same array", () -> numbered(world, ArrayLayout.of(9 + me)));
        }
    }

    private static void assertLoads(Comm comm, Path file, int... shape) throws IOException {
        assertThat(DistributedArray.shapeOf(comm, file)).isEqualTo(shape);
        try (DistributedArray<int[]> expected = numbered(comm, ArrayLayout.of(shape));
                DistributedArray<int[]> array = DistributedArray.create(comm, Type.INT, ArrayLayout.of(shape))) {
            Arrays.fill(array.values(), UNTOUCHED);
            array.load(file);
            assertThat(array.values()).isEqualTo(expected.values());
        }
    }

    @Test
    void aFileLoadsOnAnotherNumberOfRanksAndReplacesTheOneBefore(Mpi mpi) throws IOException {
        for (int[] shape : new int[][] {{5, 30, 7}, {3, 50}, {1, 1}, {11}}) {
            try (DistributedArray<int[]> array =
                    numbered(world, ArrayLayout.of(shape).ghosts(2))) {
                array.save(path);
            }
            assertThat(Files.size(path))
                    .isEqualTo(128 + 4L * Arrays.stream(shape).reduce(1, Math::multiplyExact));
            assertLoads(world, path, shape);
            assertLoads(mpi.self(), path, shape);
        }
        assertThat(folder.toFile().list()).containsExactly(path.getFileName().toString());
    }

    @Test
    void everyRankLearnsWhyAFileCannotBeLoadedOrSaved() throws IOException {
        try (DistributedArray<int[]> array = numbered(world, ArrayLayout.of(4, 4));
                DistributedArray<int[]> other = numbered(world, ArrayLayout.of(16))) {
            fails(IOException.class, "data.bin does not exist", () -> array.load(path));
            fails(IOException.class, "not a regular file", () -> array.load(folder));
            fails(IOException.class, "not a regular file", () -> array.save(folder));
            fails(IOException.class, "nowhere does not exist", () -> array.save(folder.resolve("nowhere/a.npy")));
            store(1, 2, 3);
            fails(IOException.class, "not a .npy file", () -> array.load(path));
            array.save(path);
            fails(IOException.class, "shape (4, 4), but the array has (16,)", () -> other.load(path));
            Path onLast = me == ranks - 1 ? folder.resolve("missing") : path;
            fails(IOException.class, "missing does not exist", () -> array.load(onLast));
        }
    }

    /** Runs Python in the folder, and tells whether it succeeded. */
    private boolean python(String program) throws InterruptedException {
        boolean succeeded = false;
        try {
            succeeded = me == 0
                    && new ProcessBuilder("/usr/bin/python3", "-c", "import numpy as np\n" + program)
                                    .directory(folder.toFile())
                                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                                    .start()
                                    .waitFor()
                            == 0;
        } catch (IOException _) {
            // There is no Python.
        }
        return world.allReduce(succeeded, Op.OR);
    }

    @Test
    void numPyReadsEveryTypeAndItsOwnFilesLoad() throws Exception {
        assumeTrue(ranks == 2 && python(""), "the system's python3 has no NumPy, or this is not the job of two ranks");
        for (Type<?> type :
                List.of(Type.BOOLEAN, Type.BYTE, Type.CHAR, Type.SHORT, Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE)) {
            try (DistributedArray<?> array = DistributedArray.create(world, type, ArrayLayout.of(3, 8, 5))) {
                array.forEachCell((at, i, j, k) -> set(array.values(), at, number(array.shape(), i, j, k)));
                array.save(folder.resolve(type + ".npy"));
            }
        }

        assertThat(python("""
                a = np.arange(120, dtype='i4').reshape(3, 8, 5)
                for java, dtype in dict(boolean='?', byte='i1', char='u2', short='i2', int='i4', long='i8',
                                        float='f4', double='f8').items():
                    b = np.load(java + '.npy')
                    assert b.dtype == dtype and np.array_equal(b, a.astype(dtype)), java
                np.save('plain.npy', a)
                np.save('fortran.npy', np.asfortranarray(a))
                np.save('big-endian.npy', np.asfortranarray(a.astype('>i4')))
                with open('version-3.npy', 'wb') as f:
                    np.lib.format.write_array(f, a, version=(3, 0))
                """)).isTrue();
        for (String name : List.of("plain", "fortran", "big-endian", "version-3")) {
            assertLoads(world, folder.resolve(name + ".npy"), 3, 8, 5);
        }
    }

    private static void set(Object values, int at, int number) {
        switch (values) {
            case boolean[] flags -> flags[at] = number != 0;
            case char[] chars -> chars[at] = (char) number;
            default -> Array.setByte(values, at, (byte) number);
        }
    }

    @Test
    void theRanksSharesOfATextAreItsLinesInOrder() throws IOException {
        String text = IntStream.range(0, 500).mapToObj(i -> "東京 " + i + "\r\n").collect(Collectors.joining());
        fails(IOException.class, "data.bin does not exist", () -> TextFile.lines(world, path));
        if (me == 0) {
            Files.writeString(path, "\uFEFF" + text, StandardCharsets.UTF_8);
        }
        world.barrier();

        try (Stream<String> lines = TextFile.lines(world, path)) {
            String share = lines.map(line -> line + "\r\n").collect(Collectors.joining());
            assertThat(share.length()).isGreaterThan(text.length() / ranks * 9 / 10);
            assertThat(String.join("", world.allGatherObjects(share, Codec.utf8())))
                    .isEqualTo(text);
        }
    }
}
