package io.github.panampi.generator;

import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads functions and constants back from the Java that jextract wrote, the only source of native signatures. */
record JextractOutput(String java) {
    private static final Pattern FUNCTION = Pattern.compile(
            "DESC = FunctionDescriptor\\.of(Void)?\\(([^;]*)\\);[^/]*/\\*\\*\\s+"
                    + "\\* (?:Function descriptor|Variadic invoker factory) for:\\s+\\* \\{@snippet lang=c :\\s+\\* (.*)");
    private static final Pattern LAYOUT = Pattern.compile("\\w+\\.(\\w+)");
    private static final Pattern LITERAL = Pattern.compile(
            "private static final (int|long|MemorySegment) (\\w+) = (?:\\(int\\)|MemorySegment\\.ofAddress\\()?(-?\\d+)L\\)?;");
    private static final Pattern POINTER_VARIABLE =
            Pattern.compile("public static AddressLayout (\\w+)\\$layout\\(\\)");
    private static final Pattern ACCESSOR = Pattern.compile("public static \\w+ (\\w+)\\(\\)");

    /**
     * A bound function.
     *
     * @param layouts jextract's names for the result ({@code void} if none) and then each parameter, such as C_INT
     */
    record Function(Prototype prototype, List<String> layouts) {}

    SortedMap<String, Function> functions() {
        SortedMap<String, Function> functions = new TreeMap<>();
        for (MatchResult match : FUNCTION.matcher(java).results().toList()) {
            Prototype prototype = Prototype.parse(match.group(3));
            String layouts = (match.group(1) == null ? "" : "h.void ") + match.group(2);
            functions.put(
                    prototype.name(),
                    new Function(
                            prototype,
                            LAYOUT.matcher(layouts)
                                    .results()
                                    .map(l -> l.group(1))
                                    .toList()));
        }
        long declared = Pattern.compile("\\bDESC = |BASE_DESC = ")
                .matcher(java.replace("$DESC", ""))
                .results()
                .count();
        if (functions.size() != declared) {
            throw new GeneratorException("jextract's output has changed: read " + functions.size() + " of " + declared
                    + " function descriptors");
        }
        return functions;
    }

    /** The numbers, sentinel pointers and pointer variables. */
    SortedMap<String, Constant> constants() {
        SortedMap<String, Constant> constants = new TreeMap<>();
        LITERAL.matcher(java)
                .results()
                .forEach(m -> constants.put(
                        m.group(2),
                        new Constant.Literal(
                                Long.parseLong(m.group(3)), !m.group(1).equals("int"))));
        POINTER_VARIABLE
                .matcher(java)
                .results()
                .forEach(m -> constants.put(m.group(1), new Constant.ValueOf(m.group(1))));
        return constants;
    }

    /** Every name that has a method without parameters, which includes all constants and variables. */
    Set<String> names() {
        return ACCESSOR.matcher(java).results().map(m -> m.group(1)).collect(Collectors.toSet());
    }
}
