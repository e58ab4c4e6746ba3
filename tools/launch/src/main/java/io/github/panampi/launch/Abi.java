package io.github.panampi.launch;

import io.github.panampi.lifecycle.places.LibraryPlaces;
import java.util.List;

/** The binary interface that a library's file name promises. The ranks check it again when they load the file. */
public enum Abi {
    /** Open MPI's own. */
    OPEN_MPI("Open MPI ABI", LibraryPlaces.OPEN_MPI_FILES),
    /** That of MPICH and its derivatives. */
    MPICH("MPICH ABI", LibraryPlaces.MPICH_FILES),
    /** The standard one of MPI 5. */
    STANDARD("standard ABI", LibraryPlaces.STANDARD_FILES);

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // The lists are immutable.
    private final List<String> fileNames;

    Abi(String label, List<String> fileNames) {
        this.label = label;
        this.fileNames = fileNames;
    }

    List<String> fileNames() {
        return fileNames;
    }

    @Override
    public String toString() {
        return label;
    }
}
