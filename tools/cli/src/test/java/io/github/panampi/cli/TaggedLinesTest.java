package io.github.panampi.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;

class TaggedLinesTest {
    private final TaggedLines lines = new TaggedLines();

    /** Passes a text byte by byte, since a launcher may cut it anywhere. */
    private String shown(String text) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        for (byte next : text.getBytes(UTF_8)) {
            output.writeBytes(lines.filter(new byte[] {next}));
        }
        return output.toString(UTF_8);
    }

    @Test
    void aPromptShowsAtOnceAndItsRestFollowsInTheSameLine() {
        assertThat(shown("[0] Größe: \037\n")).isEqualTo("[0] Größe: ");
        assertThat(shown("[0] 3\n[0] \n")).isEqualTo("3\n[0] \n");
    }

    @Test
    void anotherRankNeverSpeaksWithinALine() {
        assertThat(shown("[1] a\037\n[11] b\n[1] c\037\nlauncher\n[1] \n[2] d\037\n"))
                .isEqualTo("[1] a\n[11] b\n[1] c\nlauncher\n[2] d");
        assertThat(lines.rest()).asString().isEqualTo("\n");
    }
}
