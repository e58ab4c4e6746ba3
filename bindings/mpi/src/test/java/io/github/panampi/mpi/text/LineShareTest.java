package io.github.panampi.mpi.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LineShareTest {
    /** In UTF-16, the last three hold the byte of a line end. */
    private static final List<String> PIECES =
            List.of("\n", "\r", "\r\n", "a", "bc", "é", "東", "😀", "\u010A", "\u0A05", "\u0D0A");

    @TempDir
    Path folder;

    private List<String> read(byte[] content, int shares) throws IOException {
        Path file = Files.write(folder.resolve("text"), content);
        List<String> all = new ArrayList<>();
        for (int share = 0; share < shares; share++) {
            try (Stream<String> lines = LineShare.open(file, content.length, share, shares)) {
                lines.forEach(all::add);
            }
        }
        return all;
    }

    @Test
    void everyLineComesExactlyOnceWhereverTheFileIsCut() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 45; round++) {
            String text = random.ints(round % 15, 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(Collectors.joining());
            for (String encoding : List.of("", "UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE")) {
                byte[] content = encoding.isEmpty()
                        ? text.getBytes(StandardCharsets.UTF_8)
                        : ("\uFEFF" + text).getBytes(Charset.forName(encoding));
                // With more shares than bytes, there is a cut at every place.
                for (int shares : new int[] {1, 2 + round % 5, content.length + 1}) {
                    assertThat(read(content, shares))
                            .as("round %d in %s, %d shares", round, encoding, shares)
                            .isEqualTo(text.lines().toList());
                }
            }
        }
    }

    @Test
    void aLineMayBeLongerThanASharesBufferAndRange() throws IOException {
        for (int length = 131_068; length < 131_074; length++) {
            String line = "x".repeat(length);
            assertThat(read((line + "\r\nlast").getBytes(StandardCharsets.UTF_8), 2))
                    .containsExactly(line, "last");
        }
    }

    @Test
    void whatIsNotTextOrHasShrunkIsNamed() throws IOException {
        assertThatThrownBy(() -> read("café\n".getBytes(StandardCharsets.ISO_8859_1), 2))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("text is not UTF-8 text");
        assertThatIOException()
                .isThrownBy(() -> read("plain".getBytes(StandardCharsets.UTF_16LE), 1))
                .withMessageContaining("text is not UTF-8 text");
        Path file = Files.writeString(folder.resolve("short"), "abc");
        assertThatIOException()
                .isThrownBy(() -> LineShare.open(file, 100, 1, 2))
                .withMessageContaining("shorter");
    }
}
