package io.github.panampi.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** An installation of empty files. Without symbols, the search goes by their names and links. */
record Prefix(Path folder) {
    /** Makes a file that counts as a library or as a program. */
    Path file(String name) throws IOException {
        Path file = folder.toRealPath().resolve(name);
        Files.createDirectories(file.getParent());
        return Files.createFile(
                file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    Path link(String name, Path target) throws IOException {
        return Files.createSymbolicLink(folder.toRealPath().resolve(name), target);
    }
}
