package io.github.panampi.tests.samples;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.panampi.samples.WordCount;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WordCountTest {
    @TempDir
    Path folder;

    private String file(String name, byte[] content) throws IOException {
        return Files.write(folder.resolve(name), content).toString();
    }

    private String file(String name, String text) throws IOException {
        return file(name, text.getBytes(StandardCharsets.UTF_8));
    }

    @Matrix.EachMpi
    void filesAsPeopleSaveThemAreCountedRight(Library library) throws IOException {
        String windows = file("windows.txt", "\uFEFFCafé au lait\r\n\r\ncafé, CAFÉ!\r\ndon’t\r\nau\r\n");
        String oneLine = file("one line.txt", "cafe\u0301 don't 東京");
        Result result = Job.of(library, WordCount.class)
                .ranks(3)
                .args(windows, file("empty.txt", ""), oneLine)
                .run()
                .assertSuccess();
        assertEquals(
                List.of(
                        "10 words, 5 different; the serial count agrees",
                        "4 café",
                        "2 au",
                        "2 don't",
                        "1 lait",
                        "1 東京"),
                result.lines());
    }

    @Test
    void anEmptyFileHasNoWords() throws IOException {
        Result result = Job.of(Matrix.any(), WordCount.class)
                .args(file("empty.txt", ""))
                .run()
                .assertSuccess();
        assertEquals(List.of("0 words, 0 different; the serial count agrees"), result.lines());
    }

    @Test
    void aLongFileIsCountedWhole() throws IOException {
        String text = ("x".repeat(1000) + " y\n").repeat(9000);
        Job.of(Matrix.any(), WordCount.class)
                .args(file("long.txt", text))
                .run()
                .assertSuccess()
                .assertPrintedOnce("18000 words, 2 different");
    }

    @Test
    void aMissingFileIsNamed() {
        Job.of(Matrix.any(), WordCount.class)
                .args("nowhere.txt")
                .run()
                .assertStatus(2)
                .assertPrintedOnce("nowhere.txt does not exist");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-1", "UTF-16LE"})
    void aFileInAnotherEncodingIsNamed(String encoding) throws IOException {
        String other = file(
                "other.txt",
                (encoding.startsWith("ISO") ? "café au lait" : "plain").getBytes(Charset.forName(encoding)));
        Job.of(Matrix.any(), WordCount.class)
                .args(other)
                .run()
                .assertStatus(2)
                .assertPrintedOnce("other.txt is not UTF-8 text");
    }
}
