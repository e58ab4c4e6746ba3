package io.github.panampi.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A C function as jextract quotes it, with its typedef names, which say more than a descriptor can. */
record Prototype(Type result, String name, List<Parameter> parameters, boolean variadic) {
    private static final Pattern FUNCTION = Pattern.compile("(?:extern )?(.+?)\\b(\\w+)\\((.*)\\)");
    private static final Pattern PARAMETER = Pattern.compile("(.+?)\\b(\\w+)((?:\\[\\d*])*)");

    /** A base type behind some levels of pointer. An array parameter counts as one level, as it does in C. */
    record Type(boolean constant, String base, int pointers) {
        static Type parse(String text, boolean array) {
            int pointers = (int) text.chars().filter(c -> c == '*').count() + (array ? 1 : 0);
            String base = text.replaceAll("\\b(const|volatile)\\b|\\*", "").strip();
            return new Type(pointers > 0 && text.startsWith("const "), base, pointers);
        }

        boolean isPointer() {
            return pointers > 0;
        }

        String unqualified() {
            return base + "*".repeat(pointers);
        }

        @Override
        public String toString() {
            return (constant ? "const " : "") + unqualified();
        }
    }

    record Parameter(Type type, String name) {
        @Override
        public String toString() {
            return type + " " + name;
        }
    }

    static Prototype parse(String c) {
        Matcher function = match(FUNCTION, c, c);
        List<Parameter> parameters = new ArrayList<>();
        for (String text : function.group(3).split(", ", -1)) {
            if (!List.of("", "void", "...").contains(text)) {
                Matcher parameter = match(PARAMETER, text, c);
                parameters.add(new Parameter(
                        Type.parse(parameter.group(1), !parameter.group(3).isEmpty()), parameter.group(2)));
            }
        }
        return new Prototype(
                Type.parse(function.group(1), false), function.group(2), List.copyOf(parameters), c.endsWith("...)"));
    }

    private static Matcher match(Pattern pattern, String text, String prototype) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.matches()) {
            throw new GeneratorException("cannot read '" + text + "' in the prototype " + prototype);
        }
        return matcher;
    }

    @Override
    public String toString() {
        return parameters.stream()
                .map(Parameter::toString)
                .collect(Collectors.joining(", ", result + " " + name + "(", variadic ? ", ...)" : ")"));
    }
}
