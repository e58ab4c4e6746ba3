package io.github.panampi.samples;

import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Counts the words of UTF-8 text files. Rank 0 reads them and scatters their lines, every rank counts its share, and the
 * counts are gathered as objects. The result must equal a serial count.
 */
public final class WordCount {
    /** Letters and digits, with apostrophes inside. A byte-order mark is neither, so it needs no care. */
    private static final Pattern WORD =
            Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}]*+(?:'[\\p{L}\\p{M}\\p{N}]++)*+");

    private static final int SHOWN = 10;
    private static final int BATCH_CHARS = 1 << 22;
    private static final Codec<List<String>> LINES = Codec.serialized(List.class);
    private static final Codec<Map<String, Long>> COUNTS = Codec.serialized(Map.class);

    private WordCount() {}

    /** Takes the files to count. Only rank 0 needs to see them. */
    public static void main(String[] files) {
        Mpi.run(mpi -> {
            Comm world = mpi.world();
            Map<String, Long> mine = new HashMap<>();
            if (world.rank() == 0) {
                lead(mpi, files, mine);
            } else {
                while (world.broadcast(0, 0) == 1) {
                    count(world.scatterObjects(null, LINES, 0), mine);
                }
                world.gatherObjects(mine, COUNTS, 0);
            }
        });
    }

    private static void lead(Mpi mpi, String[] files, Map<String, Long> mine) {
        Comm world = mpi.world();
        if (files.length == 0) {
            giveUp(mpi, "Usage: WordCount FILE...");
        }
        Map<String, Long> serial = new HashMap<>();
        for (String file : files) {
            try (BufferedReader reader = Files.newBufferedReader(Path.of(file))) {
                for (List<String> lines = batch(reader); !lines.isEmpty(); lines = batch(reader)) {
                    world.broadcast(1, 0);
                    count(world.scatterObjects(deal(lines, world.size()), LINES, 0), mine);
                    count(lines, serial);
                }
            } catch (NoSuchFileException e) {
                giveUp(mpi, file + " does not exist");
            } catch (CharacterCodingException e) {
                giveUp(mpi, file + " is not UTF-8 text: save it as UTF-8");
            } catch (IOException e) {
                giveUp(mpi, file + " cannot be read: " + e);
            }
        }
        world.broadcast(0, 0);
        Map<String, Long> total = new HashMap<>();
        for (Map<String, Long> part : world.gatherObjects(mine, COUNTS, 0)) {
            part.forEach((word, count) -> total.merge(word, count, Long::sum));
        }
        if (!total.equals(serial)) {
            throw new AssertionError("The result differs from the serial count");
        }
        print(total);
    }

    private static void giveUp(Mpi mpi, String reason) {
        System.err.println(reason);
        mpi.abort(2);
    }

    /** Reads a few megabytes of lines, so that a file may be larger than the heap. */
    private static List<String> batch(BufferedReader reader) throws IOException {
        List<String> lines = new ArrayList<>();
        long chars = 0;
        for (String line; chars < BATCH_CHARS && (line = reader.readLine()) != null; chars += line.length() + 1) {
            if (line.indexOf(0) >= 0) {
                // Valid as UTF-8, but what UTF-16 or a binary file looks like.
                throw new CharacterCodingException();
            }
            lines.add(line);
        }
        return lines;
    }

    private static List<List<String>> deal(List<String> lines, int ranks) {
        long size = lines.size();
        return IntStream.range(0, ranks)
                .mapToObj(rank ->
                        List.copyOf(lines.subList((int) (size * rank / ranks), (int) (size * (rank + 1) / ranks))))
                .toList();
    }

    private static void count(List<String> lines, Map<String, Long> counts) {
        for (String line : lines) {
            String plain = Normalizer.normalize(line, Normalizer.Form.NFKC)
                    .replace('’', '\'')
                    .toLowerCase(Locale.ROOT);
            WORD.matcher(plain).results().forEach(word -> counts.merge(word.group(), 1L, Long::sum));
        }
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
