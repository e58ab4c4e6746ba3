package io.github.panampi.mpi.internal.faults;

import java.util.Arrays;
import java.util.Set;

/**
 * Whose library is loaded, and which version.
 *
 * @param title its name and version, such as "Open MPI 4.1.4"
 * @param usesUcx whether it is an MPICH that was built for UCX, alone or beside another network layer
 */
public record Vendor(String title, int major, int minor, int patch, boolean usesUcx) {
    private static final String OPEN_MPI = "Open MPI";
    private static final String MPICH = "MPICH";

    private static Set<Fault> loaded = Set.of();

    /** Reads what {@code MPI_Get_library_version} says. What is missing of the version counts as zero. */
    public static Vendor of(String banner) {
        String title = title(banner);
        int at = 0;
        while (at < title.length() && !(isDigit(title, at) && at > 0 && title.charAt(at - 1) == ' ')) {
            at++;
        }
        int[] numbers = new int[3];
        for (int part = 0; part < numbers.length && isDigit(title, at); part++) {
            for (; isDigit(title, at); at++) {
                numbers[part] = 10 * numbers[part] + (title.charAt(at) - '0');
            }
            at = title.startsWith(".", at) ? at + 1 : title.length();
        }
        return new Vendor(title, numbers[0], numbers[1], numbers[2], namesUcx(banner));
    }

    /** Makes "Open MPI 4.1.4" of "Open MPI v4.1.4, package: ...", and "MPICH 4.0.2" of "MPICH Version: 4.0.2". */
    private static String title(String banner) {
        String line = banner.split("\n", 2)[0].split(",", 2)[0];
        int label = line.indexOf(" Version:");
        if (label >= 0) {
            return line.substring(0, label + 1)
                    .concat(line.substring(label + " Version:".length()).strip());
        }
        return line.replace("MPI v", "MPI ").strip();
    }

    /** Looks for a device such as "ch4:ofi,ucx". Every program starts here, so there is no regular expression. */
    private static boolean namesUcx(String banner) {
        for (int at = banner.indexOf("ch4:"); at >= 0; at = banner.indexOf("ch4:", at + 1)) {
            int end = at;
            while (end < banner.length() && !Character.isWhitespace(banner.charAt(end))) {
                end++;
            }
            if (banner.indexOf("ucx", at, end) >= 0) {
                return true;
            }
        }
        return false;
    }

    private static boolean isDigit(String text, int at) {
        return at < text.length() && Character.isDigit(text.charAt(at));
    }

    /**
     * Returns the Open MPI that a library of that family stands on. A derivative has its own name or numbers, as IBM's counts
     * from 10, so it is taken for the first release of its generation.
     */
    public Vendor asOpenMpi(boolean hasSessions) {
        boolean genuine = isOpenMpi() && (hasSessions ? major >= 5 : major < 5);
        return genuine ? this : new Vendor(OPEN_MPI, hasSessions ? 5 : 4, 0, 0, false);
    }

    /** Notes the faults of the library that is about to start. Opening the runtime publishes them to other threads. */
    public void load() {
        loaded = faults();
    }

    static boolean loadedHas(Fault fault) {
        return loaded.contains(fault);
    }

    /** Every other library with a supported ABI derives from MPICH. */
    Set<Fault> faults() {
        return isOpenMpi() ? OpenMpiFaults.of(this) : MpichFaults.of(this);
    }

    public boolean isOpenMpi() {
        return title.startsWith(OPEN_MPI);
    }

    public boolean isMpich() {
        return title.startsWith(MPICH);
    }

    /** Tells whether the version is older than the one given. */
    boolean isBefore(int otherMajor, int otherMinor, int otherPatch) {
        return Arrays.compare(new int[] {major, minor, patch}, new int[] {otherMajor, otherMinor, otherPatch}) < 0;
    }
}
