package io.github.panampi.lifecycle.tools;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * A function as its header declares it.
 *
 * @param types the parameters' C types, without {@code const}
 * @param names the parameters' names
 */
public record Prototype(String name, String result, List<String> types, List<String> names) {
    /** Reads a list of prototypes. */
    public static String readAll(InputStream list) {
        try (list) {
            return new String(list.readAllBytes(), StandardCharsets.US_ASCII);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Finds a function in a text with a heading, and then one prototype on each line in the order of their names. */
    static Prototype find(String prototypes, String name) {
        int at = spaceBefore(prototypes, name);
        if (at < 0) {
            return new Prototype(name, "", List.of(), List.of());
        }
        List<String> types = new ArrayList<>();
        List<String> names = new ArrayList<>();
        String parameters = prototypes.substring(at + name.length() + 2, prototypes.indexOf(")\n", at));
        for (String parameter : parameters.split(",", -1)) {
            String declaration = parameter.replace("const ", "").strip();
            int gap = declaration.lastIndexOf(' ');
            if (gap > 0) {
                types.add(declaration.substring(0, gap));
                names.add(declaration.substring(gap + 1));
            }
        }
        return new Prototype(name, prototypes.substring(prototypes.lastIndexOf('\n', at) + 1, at), types, names);
    }

    private static int spaceBefore(String prototypes, String name) {
        int from = prototypes.indexOf('\n') + 1;
        int to = prototypes.length();
        while (from < to) {
            int line = prototypes.lastIndexOf('\n', (from + to) / 2 - 1) + 1;
            int bracket = prototypes.indexOf('(', line);
            int space = prototypes.lastIndexOf(' ', bracket);
            int order = name.compareTo(prototypes.substring(space + 1, bracket));
            if (order == 0) {
                return space;
            } else if (order < 0) {
                to = line;
            } else {
                from = prototypes.indexOf('\n', bracket) + 1;
            }
        }
        return -1;
    }

    /** Returns the position of the first of these parameters that the function has, or -1. */
    public int named(String... candidates) {
        for (String candidate : candidates) {
            if (names.contains(candidate)) {
                return names.indexOf(candidate);
            }
        }
        return -1;
    }

    /** Returns the position of the first parameter of a type, or -1. */
    public int typed(String type) {
        return types.indexOf(type);
    }
}
