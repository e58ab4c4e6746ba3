package io.github.panampi.mpi.internal.core;

import io.github.panampi.mpi.MpiLibrary;
import java.util.Arrays;

/**
 * Whose library is loaded, and which version, as far as a remedy for a fault needs to know.
 *
 * @param name "Open MPI", "MPICH", or what another library calls itself
 */
public record Vendor(String name, int major, int minor, int patch) {
    private static final String OPEN_MPI = "Open MPI";
    private static final String MPICH = "MPICH";

    private static Vendor loaded = new Vendor("", 0, 0, 0);

    /** Reads a name such as "Open MPI 4.1.4" or "MPICH 5.0a1". What is missing of the version counts as zero. */
    static Vendor of(String library) {
        int at = 0;
        while (at < library.length() && !(isDigit(library, at) && at > 0 && library.charAt(at - 1) == ' ')) {
            at++;
        }
        String name = library.substring(0, at).strip();
        int[] numbers = new int[3];
        for (int part = 0; part < numbers.length && isDigit(library, at); part++) {
            for (; isDigit(library, at); at++) {
                numbers[part] = 10 * numbers[part] + (library.charAt(at) - '0');
            }
            at = library.startsWith(".", at) ? at + 1 : library.length();
        }
        return new Vendor(name, numbers[0], numbers[1], numbers[2]);
    }

    private static boolean isDigit(String text, int at) {
        return at < text.length() && Character.isDigit(text.charAt(at));
    }

    /** Notes the library that is about to start. Opening the runtime publishes it to other threads. */
    public static void load(MpiLibrary library) {
        loaded = of(library.name());
    }

    public static Vendor loaded() {
        return loaded;
    }

    public boolean isOpenMpi() {
        return name.startsWith(OPEN_MPI);
    }

    public boolean isOpenMpi(int version) {
        return isOpenMpi() && major == version;
    }

    public boolean isMpich() {
        return name.startsWith(MPICH);
    }

    public boolean isMpich(int version) {
        return isMpich() && major == version;
    }

    /** Tells whether the version is older than the one given. */
    public boolean isBefore(int otherMajor, int otherMinor, int otherPatch) {
        return Arrays.compare(new int[] {major, minor, patch}, new int[] {otherMajor, otherMinor, otherPatch}) < 0;
    }
}
