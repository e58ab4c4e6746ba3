package io.github.panampi.mpi.text;

import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.internal.support.FileSteps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lets the ranks read one text file together, each its own part.
 *
 * {@snippet :
 * try (Stream<String> lines = TextFile.lines(world, path)) {
 *     long total = world.allReduce(lines.filter(line -> line.contains("ERROR")).count(), Op.SUM);
 * }
 * }
 */
public final class TextFile {
    private TextFile() {}

    /**
     * Returns this rank's share of a file's lines, without their line ends. All ranks call it together. Every line goes to
     * exactly one rank, the ranks' shares follow each other in the file, and each is about as many bytes long.
     *
     * <p>A line ends with LF, CR LF, CR, or the end of the file. The text is UTF-8, unless a byte order mark says that it is
     * UTF-16 or UTF-32; the mark is no part of the first line. The stream reads as it goes, so close it. It throws an
     * {@link java.io.UncheckedIOException} on the rank that meets bytes which are not such text.
     *
     * @throws IOException on all ranks, if any of them cannot read the file, or its start is not text
     */
    public static Stream<String> lines(Comm comm, Path file) throws IOException {
        if (comm.isInter()) {
            throw new IllegalArgumentException("Sharing out a file's lines needs an intracommunicator");
        }
        long[] size = {0};
        FileSteps.onAll(comm, () -> {
            FileSteps.requireRegular(file);
            size[0] = Files.size(file);
        });
        // The ranks must cut a file that is still growing at the same places.
        long bytes = comm.broadcast(size[0], 0);
        List<Stream<String>> opened = new ArrayList<>();
        try {
            FileSteps.onAll(comm, () -> opened.add(LineShare.open(file, bytes, comm.rank(), comm.size())));
        } catch (IOException e) {
            opened.forEach(Stream::close);
            throw e;
        }
        return opened.getFirst();
    }
}
