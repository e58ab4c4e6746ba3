package io.github.panampi.shmem.internal.core;

import io.github.panampi.lifecycle.loader.NativeLibrary;
import io.github.panampi.lifecycle.os.OperatingSystem;
import java.util.Map;

/**
 * One page of zeros that Sandia OpenSHMEM takes for the program's static data, which it makes symmetric. The java launcher
 * exports no such bounds.
 */
public final class StaticData {
    /**
     * The library puts its heap just above. Where the system grants this place, both have the same addresses on every PE, which
     * some builds need, and are far from the Java heap. On aarch64 the JVM puts its classes at a random address whose set bits
     * are all adjacent, so this is not one of those.
     */
    private static final long PLACE = 0x2a00_0000_0000L;

    private static long address;

    private StaticData() {}

    /** Runs before the library starts. */
    public static void provideTo(NativeLibrary library) {
        long bytes = OperatingSystem.current().pageSize();
        address = OperatingSystem.current().reserveAddresses(PLACE, bytes);
        if (address == 0) {
            throw new IllegalStateException("The system refuses a page of memory for " + library.path());
        }
        library.redirect(Map.of("__data_start", address, "_end", address + bytes));
    }

    /** Returns the page's address, or 0 on Open MPI. */
    static long address() {
        return address;
    }
}
