package mpi;

import java.util.Locale;
import java.util.regex.Pattern;

/** Puts the typed API's messages into the words of this one. */
final class Wording {
    private static final String PRIMITIVE = "(byte|char|short|boolean|int|long|float|double)";
    private static final Pattern ELEMENTS = Pattern.compile("elements of type " + PRIMITIVE + "\\b");

    /** The typed API describes a derived datatype by the calls that make it, as in "int.vector(2, 1, 2)". */
    private static final Pattern DERIVED = Pattern.compile("\\b" + PRIMITIVE + "(?=\\.[a-z]\\w*\\()");

    private Wording() {}

    static String of(String typed) {
        String text = typed;
        for (Pattern pattern : new Pattern[] {ELEMENTS, DERIVED}) {
            text = pattern.matcher(text)
                    .replaceAll(type -> "MPI." + type.group(1).toUpperCase(Locale.ROOT));
        }
        return text.replaceAll("\\bOp\\.(AND|OR|XOR)\\b", "MPI.B$1 or MPI.L$1")
                .replaceAll("\\bOp\\.(MIN|MAX)_LOC\\b", "MPI.$1LOC")
                .replaceAll("\\bOp\\.(?=[A-Z])", "MPI.")
                .replaceAll("\\bMPI_(?=COMM_(WORLD|SELF))", "MPI.")
                .replace("an empty color", "the color MPI.UNDEFINED")
                .replaceAll("\\. Ask beforehand with mpi\\.supports\\(.*\\)", "");
    }
}
