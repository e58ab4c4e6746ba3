package io.github.panampi.lifecycle.loader;

import io.github.panampi.lifecycle.places.LibraryPlaces;
import io.github.panampi.lifecycle.places.ShmemPlaces;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Loads the first library that the {@link LibraryPlaces} hold. One that is there but does not load is an error. */
public final class LibrarySearch {
    /** How a user chooses the library, for error messages. */
    public static final String HOW_TO_SET =
            "-Dpanampi.library=PATH or PANAMPI_LIBRARY=PATH (a library file or an installation prefix)";

    private final boolean shmem;
    private final LibraryPlaces places;
    private final Optional<Launcher> launcher;
    private final List<String> tried = new ArrayList<>();

    private LibrarySearch(boolean shmem, LibraryPlaces places, Optional<Launcher> launcher) {
        this.shmem = shmem;
        this.places = places;
        this.launcher = launcher;
    }

    public static LibrarySearch forMpi(LibraryPlaces places, Optional<Launcher> launcher) {
        return new LibrarySearch(false, places, launcher);
    }

    public static LibrarySearch forShmem(LibraryPlaces places, Optional<Launcher> launcher) {
        return new LibrarySearch(true, places, launcher);
    }

    /** Loads exactly this file, or the library of this place. */
    public NativeLibrary at(Path path) {
        return require(Files.isDirectory(path) ? firstIn(List.of(path), true) : load(path.toString()));
    }

    /** Loads the library of the launcher's installation, or else the first that is installed. */
    public NativeLibrary anywhere() {
        List<Path> installed = new ArrayList<>(places.installed());
        if (launcher.isPresent() && launcher.get().daemon().isPresent()) {
            installed.addFirst(LibraryPlaces.prefixOf(launcher.get().daemon().get()));
        }
        NativeLibrary found = firstIn(installed, false);
        // The system's loader may know of further folders.
        for (String name : names(LibraryPlaces.SYSTEM)) {
            found = found == null ? load(name) : found;
        }
        return require(found == null ? firstIn(places.cached(), false) : found);
    }

    private List<String> names(Path place) {
        return shmem ? LibraryPlaces.SHMEM_FILES : LibraryPlaces.mpiFiles(mpichFirst(place));
    }

    private boolean mpichFirst(Path place) {
        Launcher.Kind kind = launcher.isPresent() ? launcher.get().kind() : null;
        return kind == Launcher.Kind.HYDRA || (kind != Launcher.Kind.OPEN_MPI && LibraryPlaces.hasHydra(place));
    }

    private @Nullable NativeLibrary firstIn(List<Path> candidates, boolean named) {
        for (Path place : candidates) {
            List<Path> files = shmem
                    ? LibraryPlaces.filesIn(place, names(place))
                    : LibraryPlaces.mpiIn(place, mpichFirst(place), named);
            if (!files.isEmpty()) {
                return require(load(files.getFirst().toString()));
            }
            tried.add(place + ": neither it nor its lib folders hold "
                    + (shmem ? String.join(" or ", names(place)) : "an MPI library"));
        }
        return null;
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
            throw new IllegalStateException("No " + (shmem ? "OpenSHMEM" : "MPI")
                    + " library could be loaded. Tried:\n  " + String.join("\n  ", tried) + "\n"
                    + (shmem ? ShmemPlaces.HOW_TO_GET : "Install one, or choose it with " + HOW_TO_SET + "."));
        }
        return found;
    }
}
