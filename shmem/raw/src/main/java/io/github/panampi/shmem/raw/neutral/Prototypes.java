package io.github.panampi.shmem.raw.neutral;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** The generated list of C prototypes, which only this module can open. */
public final class Prototypes {
    private static final String FILE = "io/github/panampi/shmem/raw/neutral/functions.txt";

    private Prototypes() {}

    /** {@return the prototypes, one on each line} */
    public static String read() {
        // Unlike the class, its module does not search all of the JDK first.
        try (InputStream list = Prototypes.class.getModule().getResourceAsStream(FILE)) {
            return new String(list.readAllBytes(), StandardCharsets.US_ASCII);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
