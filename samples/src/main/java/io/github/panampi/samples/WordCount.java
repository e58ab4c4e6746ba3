package io.github.panampi.samples;

import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.text.TextFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Counts the words of text files. Every rank reads and counts its share of the lines, and the counts are added up as objects.
 * The result must equal a serial count.
 */
public final class WordCount {
    /** Letters and digits, with apostrophes inside. */
    private static final Pattern WORD =
            Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}]*+(?:'[\\p{L}\\p{M}\\p{N}]++)*+");

    private static final int SHOWN = 10;
    private static final Codec<Counts> COUNTS = Codec.of(Counts.class);

    private record Counts(Map<String, Long> byWord) {
        Counts plus(Counts other) {
            Map<String, Long> sum = new HashMap<>(byWord);
            other.byWord.forEach((word, count) -> sum.merge(word, count, Long::sum));
            return new Counts(sum);
        }
    }

    private WordCount() {}

    /** Takes the files to count, which all ranks must see. */
    public static void main(String[] files) {
        Mpi.run(mpi -> {
            Comm world = mpi.world();
            Counts serial = world.rank() == 0 ? countAlone(mpi, files) : null;
            world.reduceObject(count(world, files), COUNTS, Counts::plus, 0).ifPresent(total -> {
                if (!total.equals(serial)) {
                    throw new AssertionError("The result differs from the serial count");
                }
                print(total.byWord);
            });
        });
    }

    /** This comes first, so that one rank tells what is wrong with a file. */
    private static Counts countAlone(Mpi mpi, String[] files) {
        try {
            if (files.length == 0) {
                throw new IOException("Usage: WordCount FILE...");
            }
            return count(mpi.self(), files);
        } catch (IOException | UncheckedIOException e) {
            System.err.println(e.getMessage());
            mpi.abort(2);
            throw new AssertionError("An abort does not return", e);
        }
    }

    private static Counts count(Comm comm, String[] files) throws IOException {
        Map<String, Long> counts = new HashMap<>();
        for (String file : files) {
            try (Stream<String> lines = TextFile.lines(comm, Path.of(file))) {
                lines.map(line -> Normalizer.normalize(line, Normalizer.Form.NFKC))
                        .map(line -> line.replace('’', '\'').toLowerCase(Locale.ROOT))
                        .flatMap(line -> WORD.matcher(line).results())
                        .forEach(word -> counts.merge(word.group(), 1L, Long::sum));
            }
        }
        return new Counts(counts);
    }

    private static void print(Map<String, Long> counts) {
        // A launcher may not pass the terminal's locale on, and Java would then print ? for each accent.
        PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        long words = counts.values().stream().mapToLong(Long::longValue).sum();
        out.println(words + " words, " + counts.size() + " different; the serial count agrees");
        counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(SHOWN)
                .forEach(entry -> out.println(entry.getValue() + " " + entry.getKey()));
    }
}
