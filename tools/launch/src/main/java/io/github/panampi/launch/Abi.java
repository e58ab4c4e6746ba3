package io.github.panampi.launch;

/** The binary interface that a library's symbols show. The ranks check it again when they load the file. */
public enum Abi {
    /** Open MPI's own. */
    OPEN_MPI("Open MPI ABI"),
    /** That of MPICH and its derivatives. */
    MPICH("MPICH ABI"),
    /** The standard one of MPI 5. */
    STANDARD("standard ABI");

    private final String label;

    Abi(String label) {
        this.label = label;
    }

    @Override
    public String toString() {
        return label;
    }
}
