package io.github.panampi.generator;

import io.github.panampi.generator.Jextract.Declaration;
import io.github.panampi.generator.JextractOutput.Function;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What Sandia OpenSHMEM's header adds to Open MPI's, so that one raw binding serves both. The standard fixes the functions'
 * signatures, but leaves the values of the constants and the names of the handles' variables to each library.
 */
record SandiaHeader(JextractOutput output) {
    /** Names from before OpenSHMEM 1.4, for types to which the standard never gave them. */
    private static final Pattern NOT_STANDARD =
            Pattern.compile("p?shmem_(u[a-z0-9]+|int32|int64|size|ptrdiff)_(f?add|c?swap|f?inc|fetch|set)");

    private static final String TEST = "io.github.panampi.shmem.raw.neutral.Implementation.isSandia()";
    private static final Pattern VENDOR = Pattern.compile("allocateFrom\\((\".*\")\\);");

    static SandiaHeader read(Header header, Jextract jextract) throws IOException, InterruptedException {
        header.text(); // Names a missing file more clearly than jextract would.
        List<Declaration> wanted = jextract.declarations(header, header.includes()).stream()
                .filter(declaration -> header.family().allows(declaration.name()))
                .filter(declaration -> !NOT_STANDARD.matcher(declaration.name()).matches())
                .toList();
        return new SandiaHeader(new JextractOutput(
                String.join("", jextract.bind(header, header.includes(), wanted).values())));
    }

    /** Returns C source that declares the functions which are not among some others. Open MPI has macros of some names. */
    String functionsBeyond(List<Declaration> declared) {
        return output.functions().values().stream()
                .map(Function::prototype)
                .filter(function -> !declared.contains(new Declaration("function", function.name())))
                .map(function -> "#undef " + function.name() + "\n" + function + ";\n")
                .collect(Collectors.joining());
    }

    /** Fails unless each function may be called through the descriptor that was bound. A result may go unread. */
    void verify(SortedMap<String, Function> bound) {
        List<String> different = new ArrayList<>();
        output.functions().forEach((name, own) -> {
            Function other = Objects.requireNonNull(bound.get(name), name);
            if (!fits(other.layouts(), own.layouts())) {
                different.add(own.prototype() + " is bound as " + other.prototype());
            }
        });
        if (!different.isEmpty()) {
            throw new GeneratorException("Sandia OpenSHMEM's header differs:\n  " + String.join("\n  ", different));
        }
    }

    private static boolean fits(List<String> bound, List<String> own) {
        int from = bound.getFirst().equals("void") ? 1 : 0;
        return widths(bound, from).equals(widths(own, from));
    }

    private static List<String> widths(List<String> layouts, int from) {
        return layouts.stream()
                .skip(from)
                .map(layout -> layout.replace("C_LONG_LONG", "C_LONG"))
                .toList();
    }

    /** Returns Open MPI's constants, of which those that Sandia defines otherwise have both definitions. */
    SortedMap<String, Constant> merge(SortedMap<String, Constant> openMpi) {
        SortedMap<String, Constant> merged = new TreeMap<>(openMpi);
        SortedMap<String, Constant> own = output.constants();
        // Only Open MPI has the old spelling, with a leading underscore, of some newer constants.
        merged.replaceAll((name, other) -> switch (own.getOrDefault(name, own.get(name.substring(1)))) {
            case null -> throw new GeneratorException("Sandia OpenSHMEM's header does not define " + name);
            case Constant.Literal(long value, boolean _)
            when other instanceof Constant.Literal theirs ->
                value == theirs.value()
                        ? other
                        : new Constant.Either(new Constant.Literal(value, theirs.wide()), other);
            case Constant.ValueOf variable
            when other instanceof Constant.ValueOf -> new Constant.Either(variable, other);
            default -> throw new GeneratorException(name + " is a number in one header and a handle in the other");
        });
        return merged;
    }

    /** Has the accessors in a file of the raw binding answer for the library that is loaded. */
    String adapt(String java, Map<String, Constant> merged) {
        String text = java;
        for (Map.Entry<String, Constant> constant : merged.entrySet()) {
            if (constant.getValue() instanceof Constant.Either(Constant sandia, Constant openMpi)) {
                String name = constant.getKey();
                text = sandia instanceof Constant.Literal(long value, boolean _)
                        ? text.replace("return " + name + ";", "return %s ? %d : %s;".formatted(TEST, value, name))
                        : text.replace(
                                "address(" + quoted(openMpi),
                                "address(%s ? %s : %s".formatted(TEST, quoted(sandia), quoted(openMpi)));
            }
        }
        // A holder whose initializer has failed would stay broken, so the test comes before it too.
        return text.replaceAll(
                "(_?SHMEM_VENDOR_STRING\\s+= shmem_h.LIBRARY_ARENA.allocateFrom\\()(.*\\);\\s+}\\n)",
                "$1" + Matcher.quoteReplacement(TEST + " ? " + vendor() + " : ") + "$2        " + TEST + ";\n");
    }

    private static String quoted(Constant variable) {
        return '"' + ((Constant.ValueOf) variable).symbol() + '"';
    }

    private String vendor() {
        Matcher vendor = VENDOR.matcher(output.java());
        if (!vendor.find()) {
            throw new GeneratorException("Sandia OpenSHMEM's header does not define SHMEM_VENDOR_STRING");
        }
        return vendor.group(1);
    }
}
