package io.github.panampi.profiler.format;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The folder of one job's profile, and the names of the files in it. */
public record Folder(Path path) {
    private static final String OURS = "(profile|timeline|rank-\\d+(-timeline)?)\\.(json|jfr)(\\.partial)?";

    /** Returns the profile of all ranks. */
    public Path profile() {
        return path.resolve("profile.json");
    }

    /** Returns the timeline of all ranks. */
    public Path timeline() {
        return path.resolve("timeline.json");
    }

    /** Returns one rank's file with an ending such as ".json". */
    public Path ofRank(int rank, String ending) {
        return path.resolve("rank-" + rank + ending);
    }

    /** Returns the profiles that the ranks of a failed job have left. */
    public List<Path> rankProfiles() throws IOException {
        return named("rank-\\d+\\.json");
    }

    /** Returns the name that a file has while it is being written. */
    public static Path partial(Path file) {
        return file.resolveSibling(file.getFileName() + ".partial");
    }

    private List<Path> named(String pattern) throws IOException {
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file -> file.getFileName().toString().matches(pattern))
                    .sorted()
                    .toList();
        }
    }

    /**
     * Makes the folder, and takes it for one job by creating the partial profile.
     *
     * @throws IllegalArgumentException if it cannot be written, or holds a profile
     */
    public void claim() {
        try {
            Files.createDirectories(path);
            List<Path> earlier = named(OURS);
            if (!earlier.isEmpty()) {
                throw new IllegalArgumentException(path + " holds the profile of another job ("
                        + earlier.getFirst().getFileName() + "). Remove it, or choose another folder.");
            }
            Files.createFile(partial(profile()));
        } catch (IOException e) {
            throw new IllegalArgumentException("A profile cannot be written to " + path + ": " + reason(e), e);
        }
    }

    /** Gives the folder up without having written a profile. */
    public void release() throws IOException {
        Files.deleteIfExists(partial(profile()));
    }

    private static String reason(IOException e) {
        return switch (e) {
            case FileAlreadyExistsException exists -> exists.getFile() + " is in the way";
            case FileSystemException failure ->
                Objects.requireNonNullElse(failure.getReason(), "no file can be made there");
            default -> e.toString();
        };
    }
}
