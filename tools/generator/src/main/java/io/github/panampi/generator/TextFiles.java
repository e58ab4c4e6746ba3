package io.github.panampi.generator;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Whole directories of text files. */
final class TextFiles {
    private TextFiles() {}

    /** The text of each file under {@code root}, by its relative path; empty if there is no such directory. */
    static SortedMap<String, String> readByPath(Path root) throws IOException {
        SortedMap<String, String> texts = new TreeMap<>();
        if (Files.isDirectory(root)) {
            try (Stream<Path> paths = Files.walk(root)) {
                for (Path file : paths.filter(Files::isRegularFile).toList()) {
                    texts.put(root.relativize(file).toString(), Files.readString(file));
                }
            }
        }
        return texts;
    }

    /** The text of each file under {@code root}, by its name alone. */
    static SortedMap<String, String> readByName(Path root) throws IOException {
        SortedMap<String, String> texts = new TreeMap<>();
        readByPath(root).forEach((path, text) -> texts.put(path.substring(path.lastIndexOf('/') + 1), text));
        return texts;
    }

    static void deleteTree(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
