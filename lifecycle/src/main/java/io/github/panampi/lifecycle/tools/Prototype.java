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

    /** Finds a function in a text with one prototype on each line. */
    static Prototype find(String prototypes, String name) {
        int at = prototypes.indexOf(" ".concat(name).concat("("));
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
