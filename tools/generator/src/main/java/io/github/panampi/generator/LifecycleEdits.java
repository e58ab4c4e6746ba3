package io.github.panampi.generator;

import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The edits that send jextract's lookups and links through the lifecycle manager. No symbol is looked up in a static
 * initializer, where a failure would leave the class broken for good. Each edit must match as often as there are
 * declarations of its kind.
 */
final class LifecycleEdits {
    private final SortedMap<String, String> files;

    private LifecycleEdits(SortedMap<String, String> files) {
        this.files = new TreeMap<>(files);
    }

    static SortedMap<String, String> apply(Header header, SortedMap<String, String> files) {
        var edits = new LifecycleEdits(files);
        edits.lookup(header);
        edits.functions();
        edits.variadicFunctions();
        edits.variables();
        edits.replace("SYMBOL_LOOKUP|\\bADDR\\b|\\bSEGMENT\\b", "", 0);
        return edits.files;
    }

    private void lookup(Header header) {
        replace(
                "static final SymbolLookup SYMBOL_LOOKUP = [^;]+;",
                "static final io.github.panampi.lifecycle.Symbols SYMBOLS =\n"
                        + "            io.github.panampi.lifecycle.Symbols.of(\"%s\", \"%s\");"
                                .formatted(header.family().label(), header.abi()),
                1);
    }

    private void functions() {
        long functions = count("\\* Function descriptor for:");
        replace(
                "public static final MemorySegment ADDR = SYMBOL_LOOKUP\\.findOrThrow\\((\"\\w+\")\\);\\s+"
                        + "(public static final MethodHandle HANDLE = )"
                        + "Linker\\.nativeLinker\\(\\)\\.downcallHandle\\(ADDR, DESC\\);",
                "$2SYMBOLS.downcall($1, DESC);",
                functions);
        replace("return (\\w+)\\.ADDR;", "return SYMBOLS.address(\"$1\");", functions);
    }

    private void variadicFunctions() {
        long functions = count("\\* Variadic invoker factory for:");
        replace(
                "private static final MemorySegment ADDR = SYMBOL_LOOKUP\\.findOrThrow\\((\"\\w+\")\\);",
                "private static final String NAME = $1;",
                functions);
        replace("Linker\\.nativeLinker\\(\\)\\.downcallHandle\\(ADDR, ", "SYMBOLS.downcall(NAME, ", functions);
        replace("return ADDR;", "return SYMBOLS.address(NAME);", functions);
        replace(
                "catch\\(IllegalArgumentException \\| ClassCastException ex\\$\\)  \\{(\\s+throw ex\\$;) //.*",
                "catch (Error | RuntimeException ex\\$) {$1",
                functions);
    }

    private void variables() {
        long variables = count("\\* Segment for variable:");
        replace(
                "public static final MemorySegment SEGMENT = SYMBOL_LOOKUP\\.findOrThrow(\\(.*;)",
                "static MemorySegment segment() {\n            return SYMBOLS.address$1\n        }",
                variables);
        replace("\\$constants\\.SEGMENT\\b", "\\$constants.segment()", 3 * variables);
    }

    private long count(String regex) {
        Pattern pattern = Pattern.compile(regex);
        return files.values().stream()
                .mapToLong(text -> pattern.matcher(text).results().count())
                .sum();
    }

    private void replace(String regex, String replacement, long expected) {
        long found = count(regex);
        if (found != expected) {
            throw new GeneratorException("jextract's output has changed: expected %d matches of %s, found %d"
                    .formatted(expected, regex, found));
        }
        Matcher matcher = Pattern.compile(regex).matcher("");
        files.replaceAll((_, text) -> matcher.reset(text).replaceAll(replacement));
    }
}
