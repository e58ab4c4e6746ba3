package io.github.panampi.mpi.array;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.github.panampi.memory.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NpyHeaderTest {
    private static final int[] SHAPE = {2, 3};

    @TempDir
    Path folder;

    private NpyHeader check(byte[] content) throws IOException {
        Path file = Files.write(folder.resolve("a.npy"), content);
        NpyHeader header = NpyHeader.read(file);
        header.require(file, Type.INT, SHAPE);
        return header;
    }

    private static byte[] file(String dictionary) {
        return ("\u0093NUMPY\1\0" + (char) dictionary.length() + "\0" + dictionary + "x".repeat(24))
                .getBytes(ISO_8859_1);
    }

    private void isRefused(byte[] content, String reason) {
        assertThatIOException().isThrownBy(() -> check(content)).withMessageContainingAll("a.npy", reason);
    }

    @Test
    void otherWritersMaySpellTheDictionaryDifferently() throws IOException {
        assertThat(check(file("{\"shape\":( 2L,3L , ),\"fortran_order\" : True,\"descr\":\">i4\"}")))
                .isEqualTo(new NpyHeader(68, ">i4", true, List.of(2, 3)));
    }

    @Test
    void aForeignOrDamagedFileIsRefusedWithTheReason() {
        String rest = "'fortran_order': False, 'shape': (2, 3)}";
        isRefused(new byte[0], "not a .npy file");
        isRefused("PK\3\4".getBytes(ISO_8859_1), "unzip");
        isRefused("\u0093NUMPY\7\0".getBytes(ISO_8859_1), "version 7");
        isRefused(Arrays.copyOf("\u0093NUMPY\2\0\377\377\377\377".getBytes(ISO_8859_1), 1 << 15), "a header of");
        isRefused(file("{'descr': '<f4', " + rest), "type '<f4', but an array of int needs '<i4'");
        isRefused(file("{'descr': '|O', " + rest), "type '|O'");
        isRefused(file("{'descr': [('x', '<i4')], " + rest), "records");
        isRefused(file("{'descr': '<i4', " + rest.replace("2, 3", "6,")), "shape (6,), but the array has (2, 3)");
        isRefused(file("{'descr': '<i4', " + rest.replace("2, 3", "-2, 3")), "no valid 'shape'");
        isRefused(file("{'descr': '<i4', " + rest.replace("2, 3", "2 3")), "no valid 'shape'");
        isRefused(file("{'descr': '<i4', " + rest.replace("3", "99999999999")), "more than");
    }

    @Test
    void aFileThatIsCutAnywhereIsRefusedAndChangedBytesCauseNoOtherException() throws IOException {
        byte[] header = NpyHeader.encode(Type.INT, SHAPE);
        byte[] whole = Arrays.copyOf(header, header.length + 24);
        assertThat(check(whole)).isEqualTo(new NpyHeader(128, "<i4", false, List.of(2, 3)));
        for (int length = 6; length < whole.length; length++) {
            isRefused(Arrays.copyOf(whole, length), "cut short");
        }
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 500; round++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(80)] = (byte) random.nextInt();
            try {
                assertThat(check(damaged).shape()).containsExactly(2, 3);
            } catch (IOException e) {
                assertThat(e).hasMessageContaining("a.npy");
            }
        }
    }
}
