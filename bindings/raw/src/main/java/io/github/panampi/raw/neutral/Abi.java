package io.github.panampi.raw.neutral;

/** The binary interfaces that MPI libraries have. */
public enum Abi {
    /** Handles are addresses of the library's globals. */
    OPEN_MPI("Open MPI"),
    /** Handles are ints. */
    MPICH("MPICH"),
    /** The ABI of MPI 5: handles are pointer-sized constants. */
    STANDARD("MPI standard");

    /** The value of a constant that the loaded ABI or library lacks. */
    public static final int ABSENT = Integer.MIN_VALUE;

    private final String label;

    Abi(String label) {
        this.label = label;
    }

    /** {@return the name by which the lifecycle manager and its messages know this ABI} */
    public String label() {
        return label;
    }
}
