package io.github.panampi.mpi.text;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The lines that begin in one of several equal ranges of a file's bytes. No other character of these encodings contains the
 * code of a line end, so a cut between lines is never inside a character.
 */
final class LineShare {
    /** UTF-32's mark begins with UTF-16's, so it comes first. */
    private static final List<Charset> MARKED = List.of(
            StandardCharsets.UTF_8,
            StandardCharsets.UTF_32LE,
            StandardCharsets.UTF_32BE,
            StandardCharsets.UTF_16LE,
            StandardCharsets.UTF_16BE);

    private static final int BUFFER = 1 << 16;
    private static final int SNIFFED = 512;

    private final Path file;
    private final long size;
    private final Charset charset;
    /** Where the text starts, after any mark. */
    private final int start;

    private final byte[] lineFeed;
    private final byte[] carriageReturn;

    private LineShare(Path file, long size) throws IOException {
        this.file = file;
        this.size = size;
        byte[] head;
        try (InputStream in = Files.newInputStream(file)) {
            head = in.readNBytes((int) Math.min(SNIFFED, size));
        }
        charset = MARKED.stream()
                .filter(each -> markLength(head, each) > 0)
                .findFirst()
                .orElse(StandardCharsets.UTF_8);
        start = markLength(head, charset);
        lineFeed = "\n".getBytes(charset);
        carriageReturn = "\r".getBytes(charset);
        // Zeros are valid UTF-8, but they are what a compressed file or UTF-16 without a mark looks like.
        if (lineFeed.length == 1 && new String(head, StandardCharsets.ISO_8859_1).indexOf(0) >= 0) {
            throw new IOException(notText());
        }
    }

    private static int markLength(byte[] head, Charset charset) {
        byte[] mark = "\uFEFF".getBytes(charset);
        return Arrays.equals(head, 0, Math.min(head.length, mark.length), mark, 0, mark.length) ? mark.length : 0;
    }

    private String notText() {
        return file + " is not " + charset + " text: save it as UTF-8";
    }

    /** Returns one share of the lines in a file's first {@code size} bytes. */
    static Stream<String> open(Path file, long size, int share, int shares) throws IOException {
        LineShare text = new LineShare(file, size);
        long limit = text.cut(share + 1, shares);
        long from = text.nextLine(text.cut(share, shares), limit);
        return from >= limit ? Stream.empty() : text.lines(from, text.nextLine(limit, size));
    }

    /** Returns where a range starts, which is between two code units. */
    private long cut(int share, int shares) {
        long units = (size - start) / lineFeed.length;
        return share == shares
                ? size
                : start + (units / shares * share + units % shares * share / shares) * lineFeed.length;
    }

    /** Returns where the first line begins at or after a position, or a limit if none does before that. */
    private long nextLine(long position, long limit) throws IOException {
        if (position == start || position >= limit) {
            return position;
        }
        int unit = lineFeed.length;
        try (InputStream in = new Range(position - unit, size)) {
            byte[] buffer = new byte[BUFFER];
            boolean afterReturn = false;
            long at = position - unit;
            for (int read; at < limit && (read = in.readNBytes(buffer, 0, BUFFER)) >= unit; ) {
                for (int i = 0; i + unit <= read && at < limit; i += unit, at += unit) {
                    if (Arrays.equals(buffer, i, i + unit, lineFeed, 0, unit)) {
                        return at + unit;
                    } else if (afterReturn) {
                        return at;
                    }
                    afterReturn = Arrays.equals(buffer, i, i + unit, carriageReturn, 0, unit);
                }
            }
        }
        return limit;
    }

    private Stream<String> lines(long from, long to) throws IOException {
        BufferedReader reader =
                new BufferedReader(new InputStreamReader(new Range(from, to), charset.newDecoder()), BUFFER);
        Spliterator<String> lines = new Spliterators.AbstractSpliterator<>(Long.MAX_VALUE, Spliterator.ORDERED) {
            @Override
            public boolean tryAdvance(Consumer<? super String> action) {
                String line = next(reader);
                if (line != null) {
                    action.accept(line);
                }
                return line != null;
            }
        };
        return StreamSupport.stream(lines, false).onClose(() -> close(reader));
    }

    private @Nullable String next(BufferedReader reader) {
        try {
            return reader.readLine();
        } catch (CharacterCodingException e) {
            throw new UncheckedIOException(notText(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(file + " cannot be read: " + e.getMessage(), e);
        }
    }

    private static void close(BufferedReader reader) {
        try {
            reader.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Some bytes of the file, all of which must be there. */
    private final class Range extends InputStream {
        private final FileChannel channel = FileChannel.open(file);
        private final long end;
        private long position;

        Range(long from, long to) throws IOException {
            position = from;
            end = to;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (position == end) {
                return -1;
            }
            int read = channel.read(ByteBuffer.wrap(into, offset, (int) Math.min(length, end - position)), position);
            if (read < 0) {
                throw new IOException(file + " is shorter than the " + size + " bytes that rank 0 has seen");
            }
            position += read;
            return read;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
