package io.github.panampi.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class NoticesTest {
    private static void assertSplits(String stream, String output, String... expected) {
        byte[] bytes = stream.getBytes(UTF_8);
        for (int chunk = 1; chunk <= bytes.length; chunk++) {
            List<String> heard = new ArrayList<>();
            Notices notices = new Notices(heard::add);
            ByteArrayOutputStream kept = new ByteArrayOutputStream();
            for (int at = 0; at < bytes.length; at += chunk) {
                kept.writeBytes(
                        notices.filter(Arrays.copyOfRange(bytes, at, at + chunk), Math.min(chunk, bytes.length - at)));
            }
            kept.writeBytes(notices.rest());
            assertThat(kept.toString(UTF_8)).isEqualTo(output);
            assertThat(heard).containsExactly(expected);
        }
    }

    @Test
    void noticesAreTakenOutWhereverTheStreamIsCut() {
        assertSplits("ha\036panampi:opening\nlf\n\036\036panampi:unopened 3\n", "half\n\036", "opening", "unopened 3");
    }

    @Test
    void whatOnlyBeginsLikeANoticeStaysAsItIs() {
        for (String text :
                List.of("\036pan\n", "a\036panampi:", "\036panampi:größe\n", "\036panampi:" + "x".repeat(80) + "\n")) {
            assertSplits(text, text);
        }
    }
}
