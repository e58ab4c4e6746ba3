package io.github.panampi.mpi.internal.codec;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32C;

/**
 * Messages of values that have one format. The values follow a header of two checksums: that of the rest of the message,
 * which shows damage, and that of the type's description, which shows that the sender has another version of it.
 */
final class Schema {
    private static final int CHECKSUM = 0;
    private static final int FINGERPRINT = 4;
    private static final int HEADER = 8;
    private static final int LONGEST_SHOWN = 400;

    private final Format format;
    private final String description;
    private final int fingerprint;

    Schema(Format format, String description) {
        this.format = format;
        this.description = description;
        byte[] text = description.getBytes(StandardCharsets.UTF_8);
        fingerprint = checksum(text, 0, text.length);
    }

    private static int checksum(byte[] bytes, int from, int to) {
        CRC32C sum = new CRC32C();
        sum.update(bytes, from, to - from);
        return (int) sum.getValue();
    }

    /** Starts a message, which takes any number of values and is then {@linkplain #seal sealed}. */
    void begin(Output out) throws IOException {
        out.clear();
        out.add(HEADER);
    }

    void write(Output out, Object value) throws IOException {
        try {
            format.writeValue(out, value);
        } catch (StackOverflowError e) {
            throw new IOException("The value is nested too deeply for this thread's stack");
        }
    }

    void seal(Output out) {
        Output.INTS.set(out.bytes(), FINGERPRINT, fingerprint);
        Output.INTS.set(out.bytes(), CHECKSUM, checksum(out.bytes(), FINGERPRINT, out.size()));
    }

    /** Checks the header of a message, and returns its values for {@link #read}. */
    Input open(byte[] bytes, int start, int length) throws IOException {
        if (length < HEADER
                || (int) Output.INTS.get(bytes, start + CHECKSUM)
                        != checksum(bytes, start + FINGERPRINT, start + length)) {
            throw new IOException("The message is damaged, or was not made by Codec.of");
        }
        if ((int) Output.INTS.get(bytes, start + FINGERPRINT) != fingerprint) {
            throw new IOException("The sender has another type, or another version of it. This rank expects "
                    + (description.length() > LONGEST_SHOWN
                            ? description.substring(0, LONGEST_SHOWN) + "..."
                            : description));
        }
        Input in = new Input(bytes, start, length);
        in.take(HEADER);
        return in;
    }

    Object read(Input in) throws IOException {
        Object value;
        try {
            value = format.read(in);
        } catch (StackOverflowError e) {
            throw new IOException("The message is nested too deeply for this thread's stack");
        } catch (RuntimeException e) {
            throw new IOException("A value in the message is refused with " + e, e);
        }
        if (value == null) {
            throw in.damaged("it holds null");
        }
        return value;
    }
}
