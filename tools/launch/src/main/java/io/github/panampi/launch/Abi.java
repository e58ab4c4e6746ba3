package io.github.panampi.launch;

import java.util.List;

/** The binary interface that a library's file name promises. The ranks check it again when they load the file. */
public enum Abi {
    /** Open MPI's own. */
    OPEN_MPI("Open MPI ABI", "libmpi.so.40"),
    /** That of MPICH and its derivatives. */
    MPICH("MPICH ABI", "libmpi.so.12", "libmpich.so.12"),
    /** The standard one of MPI 5. */
    STANDARD("standard ABI", "libmpi_abi.so.1");

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> fileNames;

    Abi(String label, String... fileNames) {
        this.label = label;
        this.fileNames = List.of(fileNames);
    }

    List<String> fileNames() {
        return fileNames;
    }

    @Override
    public String toString() {
        return label;
    }
}
