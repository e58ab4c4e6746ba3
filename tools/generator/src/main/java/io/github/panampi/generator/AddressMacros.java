package io.github.panampi.generator;

import io.github.panampi.generator.Jextract.Declaration;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The constants that jextract skips because only the dynamic linker knows their value, such as Open MPI's
 * {@code MPI_COMM_WORLD}. Each is turned into a string by the C preprocessor, so that the header's conditionals and
 * nested macros count exactly as they do for a C program.
 */
final class AddressMacros {
    private static final Pattern DEFINE = Pattern.compile("(?m)^\\s*#\\s*define\\s+([A-Z_][A-Z0-9_]*)[ \\t]+\\S");
    private static final Pattern EXPANSION = Pattern.compile("#define TEXT_OF_(\\w+) \"(.*)\"");
    private static final Pattern CAST = Pattern.compile("\\(\\s*(?:MPI_\\w+|void)\\s*\\*?\\s*\\)");
    private static final Pattern SYMBOL = Pattern.compile("(&?)([A-Za-z_]\\w*)");

    private final Header header;
    private final List<String> defined;

    AddressMacros(Header header) throws IOException {
        this.header = header;
        this.defined = DEFINE.matcher(header.text())
                .results()
                .map(define -> define.group(1))
                .filter(header.family()::allows)
                .distinct()
                .toList();
    }

    /** The header's constants that are not among {@code bound}. */
    SortedMap<String, Constant> find(Jextract jextract, List<Declaration> declared, Set<String> bound)
            throws IOException, InterruptedException {
        List<String> skipped =
                defined.stream().filter(name -> !bound.contains(name)).toList();
        SortedMap<String, Constant> constants = new TreeMap<>();
        if (skipped.isEmpty()) {
            return constants;
        }
        var source = new StringBuilder(header.includes());
        source.append("#define QUOTE(...) #__VA_ARGS__\n#define EXPAND(...) QUOTE(__VA_ARGS__)\n");
        skipped.forEach(
                name -> source.append("#ifdef %1$s\n#define TEXT_OF_%1$s EXPAND(%1$s)\n#endif\n".formatted(name)));
        List<Declaration> wanted = skipped.stream()
                .map(name -> new Declaration("constant", "TEXT_OF_" + name))
                .toList();
        String java =
                String.join("", jextract.bind(header, source.toString(), wanted).values());
        for (MatchResult macro : EXPANSION.matcher(java).results().toList()) {
            parse(macro.group(1), macro.group(2), declared).ifPresent(value -> constants.put(macro.group(1), value));
        }
        return constants;
    }

    /** Empty for a macro that stands for no value: a marker, or a trap for a name that the standard has removed. */
    static Optional<Constant> parse(String name, String expansion, List<Declaration> declared) {
        if (expansion.isBlank() || expansion.contains("was removed in MPI")) {
            return Optional.empty();
        }
        Matcher reference =
                SYMBOL.matcher(CAST.matcher(expansion).replaceAll("").replaceAll("[()\\s]", ""));
        if (reference.matches()) {
            String symbol = reference.group(2);
            if (!reference.group(1).isEmpty() || declared.contains(new Declaration("function", symbol))) {
                return Optional.of(new Constant.AddressOf(symbol));
            }
            if (declared.contains(new Declaration("var", symbol))) {
                return Optional.of(new Constant.ValueOf(symbol));
            }
        }
        throw new GeneratorException("jextract skips " + name + ", and it is no global's address: " + expansion);
    }

    /** Adds a method for each constant to the end of the header class. */
    static String appendAccessors(String headerClass, Map<String, Constant> constants) {
        var methods = new StringBuilder();
        constants.forEach((name, constant) -> methods.append(
                switch (constant) {
                    case Constant.AddressOf(String symbol) -> accessor(name, "&" + symbol, symbol, "");
                    case Constant.ValueOf(String symbol) ->
                        accessor(name, symbol, symbol, ".reinterpret(C_POINTER.byteSize()).get(C_POINTER, 0L)");
                    case Constant.Literal _, Constant.Either _ -> throw new AssertionError("Not an address: " + name);
                }));
        int end = headerClass.lastIndexOf('}');
        return headerClass.substring(0, end) + methods + headerClass.substring(end);
    }

    private static String accessor(String name, String c, String symbol, String load) {
        return """

                    /**
                     * {@snippet lang=c :
                     * #define %1$s %2$s
                     * }
                     */
                    public static MemorySegment %1$s() {
                        return SYMBOLS.address("%3$s")%4$s;
                    }
                """.formatted(name, c, symbol, load);
    }
}
