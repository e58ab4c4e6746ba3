package io.github.panampi.generator;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One module's {@code src/generated} directory, with a manifest in the format of {@code sha256sum}. */
final class GeneratedTree {
    static final String MANIFEST = "SHA256SUMS";

    private final Path root;
    private final SortedMap<String, String> files = new TreeMap<>();

    GeneratedTree(Path root) {
        this.root = root;
    }

    void add(String sourceSet, String packageName, String file, String text) {
        files.put(sourceSet + "/" + packageName.replace('.', '/') + "/" + file, text);
    }

    /** Touches only the files that differ, so that a run without news causes no rebuild. */
    void write() throws IOException {
        Map<String, String> wanted = withManifest();
        for (String path : stalePaths(wanted)) {
            Path file = root.resolve(path);
            String text = wanted.get(path);
            if (text == null) {
                Files.delete(file);
            } else {
                Files.createDirectories(file.getParent());
                Files.writeString(file, text);
            }
        }
    }

    /** The files on disk that are changed, missing or surplus. */
    List<String> differences() throws IOException {
        return stalePaths(withManifest()).stream()
                .map(path -> root.resolve(path).toString())
                .toList();
    }

    private List<String> stalePaths(Map<String, String> wanted) throws IOException {
        Map<String, String> found = TextFiles.readByPath(root);
        return Stream.concat(wanted.keySet().stream(), found.keySet().stream())
                .distinct()
                .filter(path -> !Objects.equals(wanted.get(path), found.get(path)))
                .toList();
    }

    private Map<String, String> withManifest() {
        Map<String, String> all = new TreeMap<>(files);
        all.put(MANIFEST, manifest(files));
        return all;
    }

    static String manifest(SortedMap<String, String> files) {
        var manifest = new StringBuilder();
        files.forEach((path, text) ->
                manifest.append(sha256(text)).append("  ").append(path).append('\n'));
        return manifest.toString();
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JDK has SHA-256", e);
        }
    }
}
