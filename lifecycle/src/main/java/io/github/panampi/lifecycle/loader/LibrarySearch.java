package io.github.panampi.lifecycle.loader;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks for a library in one place after another, and remembers each miss for the error. */
public final class LibrarySearch {
    /** How a user chooses the library, for error messages. */
    public static final String HOW_TO_SET =
            "-Dpanampi.library=PATH or PANAMPI_LIBRARY=PATH (a library file or an installation prefix)";

    private static final List<String> LIBRARY_FOLDERS =
            List.of("lib", "lib64", "lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu", "");

    private final String what;
    private final List<String> names;
    private final Set<String> tried = new LinkedHashSet<>();

    /** Starts a search for the first of some file names. */
    public LibrarySearch(String what, List<String> names) {
        this.what = what;
        this.names = names;
    }

    /** Returns the user's choice of library. */
    public static Optional<Path> setting() {
        String value = System.getProperty("panampi.library", "");
        if (value.isBlank()) {
            value = System.getenv("PANAMPI_LIBRARY");
        }
        return value == null || value.isBlank()
                ? Optional.empty()
                : Optional.of(Path.of(value).toAbsolutePath());
    }

    /** Loads the library of an installation prefix, or of a folder that holds it. */
    public NativeLibrary under(Path prefix) {
        return require(inPrefix(prefix));
    }

    /** Loads exactly this file. */
    public NativeLibrary at(Path file) {
        return require(load(file.toString()));
    }

    /** Loads the launcher's library, else one on the system's library path, else one beside an mpiexec on PATH. */
    public NativeLibrary anywhere(Optional<Launcher> launcher) {
        Optional<Path> daemon = launcher.isPresent() ? launcher.get().daemon() : Optional.empty();
        NativeLibrary found =
                daemon.isPresent() ? inPrefix(daemon.get().resolve("../..").normalize()) : null;
        for (int i = 0; found == null && i < names.size(); i++) {
            found = load(names.get(i));
        }
        if (found != null) {
            return found;
        }
        for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
            if (found == null && Files.isExecutable(Path.of(folder, "mpiexec"))) {
                found = inPrefix(Path.of(folder, "..").toAbsolutePath().normalize());
            }
        }
        return require(found);
    }

    private @Nullable NativeLibrary inPrefix(Path prefix) {
        List<Path> present = new ArrayList<>();
        for (String name : names) {
            for (String folder : LIBRARY_FOLDERS) {
                Path file = prefix.resolve(folder).resolve(name);
                if (Files.exists(file)) {
                    present.add(file);
                }
            }
        }
        if (present.isEmpty()) {
            tried.add(prefix + ": neither it nor its lib folders hold " + String.join(" or ", names));
        }
        NativeLibrary found = null;
        for (int i = 0; found == null && i < present.size(); i++) {
            found = load(present.get(i).toString());
        }
        return found;
    }

    private @Nullable NativeLibrary load(String file) {
        try {
            return NativeLibrary.load(file);
        } catch (UnsatisfiedLinkError e) {
            String reason = String.valueOf(e.getMessage());
            tried.add(reason.startsWith(file) ? reason : file + ": " + reason);
            return null;
        }
    }

    private NativeLibrary require(@Nullable NativeLibrary found) {
        if (found == null) {
            throw new IllegalStateException("No " + what + " library could be loaded. Tried:\n  "
                    + String.join("\n  ", tried) + "\nInstall one, or choose it with " + HOW_TO_SET + ".");
        }
        return found;
    }
}
