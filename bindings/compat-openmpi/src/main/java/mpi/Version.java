package mpi;

/** A version of the MPI standard. */
public final class Version {
    private final int major;
    private final int minor;

    Version(int major, int minor) {
        this.major = major;
        this.minor = minor;
    }

    /** Returns the 3 of 3.1. */
    public int getVersion() {
        return major;
    }

    /** Returns the 1 of 3.1. */
    public int getSubVersion() {
        return minor;
    }
}
