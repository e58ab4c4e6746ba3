package io.github.panampi.mpi.array;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.panampi.memory.Type;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The start of a file in NumPy's format: a signature, a version, and a Python dictionary that describes the array.
 *
 * @param bytes where the data starts
 * @param dtype NumPy's code for the elements, such as {@code <f8}
 * @param fortranOrder whether the first index varies fastest
 */
record NpyHeader(int bytes, String dtype, boolean fortranOrder, List<Integer> shape) {
    private static final String SIGNATURE = "\u0093NUMPY";
    private static final int ALIGNMENT = 64;
    /** An array of numbers needs about a hundredth of this. */
    private static final int LONGEST = 16 << 10;

    private static final Map<Type<?>, String> CODES = Map.of(
            Type.BOOLEAN, "b1",
            Type.BYTE, "i1",
            Type.CHAR, "u2",
            Type.SHORT, "i2",
            Type.INT, "i4",
            Type.LONG, "i8",
            Type.FLOAT, "f4",
            Type.DOUBLE, "f8");

    /** Returns the header of an array in row-major order. */
    static byte[] encode(Type<?> type, int[] shape) {
        String dictionary = "{'descr': '" + dtypeOf(type) + "', 'fortran_order': False, 'shape': "
                + tuple(Arrays.stream(shape).boxed().toList()) + ", }";
        int before = SIGNATURE.length() + 2 + Short.BYTES;
        int bytes = Math.ceilDiv(before + dictionary.length() + 1, ALIGNMENT) * ALIGNMENT;
        String padded = dictionary + " ".repeat(bytes - before - dictionary.length() - 1) + "\n";
        return ByteBuffer.allocate(bytes)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(SIGNATURE.getBytes(ISO_8859_1))
                .put(new byte[] {1, 0})
                .putShort((short) padded.length())
                .put(padded.getBytes(ISO_8859_1))
                .array();
    }

    /** The supported machines are little-endian. */
    private static String dtypeOf(Type<?> type) {
        return (type.dataSize() == 1 ? "|" : "<") + CODES.get(type);
    }

    private static String tuple(List<Integer> shape) {
        return shape.stream()
                .map(String::valueOf)
                .collect(Collectors.joining(", ", "(", shape.size() == 1 ? ",)" : ")"));
    }

    static NpyHeader read(Path file) throws IOException {
        byte[] start;
        try (InputStream in = Files.newInputStream(file)) {
            start = in.readNBytes(LONGEST);
        }
        String text = new String(start, ISO_8859_1);
        if (!text.startsWith(SIGNATURE)) {
            throw new IOException(file + " is not a .npy file"
                    + (text.startsWith("PK") ? ", but a zip archive, as a .npz file is: unzip it first" : ""));
        }
        int version = start.length > SIGNATURE.length() ? Byte.toUnsignedInt(start[SIGNATURE.length()]) : 1;
        if (version < 1 || version > 3) {
            throw new IOException(file + " has version " + version + " of the .npy format, and only 1 to 3 are known");
        }
        ByteBuffer numbers = ByteBuffer.wrap(Arrays.copyOf(start, 12)).order(ByteOrder.LITTLE_ENDIAN);
        int before = version == 1 ? 10 : 12;
        long end = before + (version == 1 ? numbers.getChar(8) : Integer.toUnsignedLong(numbers.getInt(8)));
        if (end > start.length) {
            throw new IOException(file
                    + (start.length < LONGEST
                            ? " is cut short in its header"
                            : " has a header of " + end + " bytes, which no array of plain numbers has"));
        }
        return parse(file, text.substring(before, (int) end), (int) end);
    }

    private static NpyHeader parse(Path file, String dictionary, int bytes) throws IOException {
        String dtype = entry(file, dictionary, "descr", "\\[|['\"][^'\"]{1,40}['\"]");
        if (dtype.equals("[")) {
            throw new IOException(file + " holds records, and only plain numbers can be loaded");
        }
        boolean fortranOrder =
                entry(file, dictionary, "fortran_order", "True|False").equals("True");
        // Python 2 wrote an L after each number.
        String tuple = entry(file, dictionary, "shape", "\\(\\s*+(?:\\d++L?\\s*+(?:,\\s*+|(?=\\)))){0,64}+\\)");
        try {
            List<Integer> shape = Pattern.compile("\\d+")
                    .matcher(tuple)
                    .results()
                    .map(number -> Integer.valueOf(number.group()))
                    .toList();
            return new NpyHeader(bytes, dtype.substring(1, dtype.length() - 1), fortranOrder, shape);
        } catch (NumberFormatException e) {
            throw new IOException(file + " has a dimension of more than " + Integer.MAX_VALUE + " cells", e);
        }
    }

    private static String entry(Path file, String dictionary, String key, String value) throws IOException {
        Matcher entry = Pattern.compile("['\"]" + key + "['\"]\\s*+:\\s*+(" + value + ")")
                .matcher(dictionary);
        if (!entry.find()) {
            throw new IOException(file + " has a damaged header, with no valid '" + key + "'");
        }
        return entry.group(1);
    }

    boolean bigEndian() {
        return dtype.startsWith(">");
    }

    /** Throws unless the file holds a whole array of this type and shape. */
    void require(Path file, Type<?> type, int[] wanted) throws IOException {
        if (!dtype.matches("[<>|=]?" + CODES.get(type))) {
            throw new IOException(file + " holds elements of NumPy's type '" + dtype + "', but an array of " + type
                    + " needs '" + dtypeOf(type) + "': choose another Type, or convert the file with astype");
        }
        List<Integer> own = Arrays.stream(wanted).boxed().toList();
        if (!shape.equals(own)) {
            throw new IOException(file + " has the shape " + tuple(shape) + ", but the array has " + tuple(own));
        }
        long needed = bytes + Arrays.stream(wanted).asLongStream().reduce(type.dataSize(), Math::multiplyExact);
        if (Files.size(file) < needed) {
            throw new IOException(file + " is cut short: it has " + Files.size(file) + " of " + needed + " bytes");
        }
    }
}
