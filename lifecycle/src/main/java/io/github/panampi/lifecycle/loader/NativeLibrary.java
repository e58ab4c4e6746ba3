package io.github.panampi.lifecycle.loader;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.lifecycle.os.OperatingSystem;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A shared library, loaded into an arena of its own.
 *
 * <p>Closing kills the symbols and releases the handle, but the code stays mapped: these libraries leave signal
 * handlers, exit handlers, thread destructors and hooks in libc behind, which would jump into unmapped memory.
 */
public final class NativeLibrary implements AutoCloseable {
    private static final MemorySegment DLSYM = Libc.function("dlsym");
    private static final MemorySegment DLADDR = Libc.function("dladdr");
    private static final MemorySegment DLCLOSE = Libc.function("dlclose");

    /** The largest {@code MPI_MAX_LIBRARY_VERSION_STRING} of any ABI. */
    private static final int VERSION_BYTES = 8192;

    private final Arena arena = Arena.ofShared();
    private final OperatingSystem.Image image;
    private @Nullable String absentTwins;

    private NativeLibrary(OperatingSystem.Image image) {
        this.image = image;
    }

    /**
     * Loads a library by path, or by bare name from the system's library path.
     *
     * @throws UnsatisfiedLinkError with the dynamic loader's reason
     */
    public static NativeLibrary load(String file) {
        if (file.contains("/")) {
            NativeEnvironment.useFilesOf(Path.of(file));
        }
        NativeEnvironment.beforeLoading();
        LibcPatching.spareUcx();
        SignalHandlers.discourageFabrics();
        try (SignalHandlers _ = SignalHandlers.save()) {
            NativeLibrary library = new NativeLibrary(OperatingSystem.current().load(file));
            NativeEnvironment.useFilesOf(library.path());
            LibcPatching.prevent(library);
            return library;
        }
    }

    /** Loads a library of the program's own, whose symbols no other sees. Closing unloads it. */
    public static NativeLibrary loadApart(String file) {
        try (SignalHandlers _ = SignalHandlers.save()) {
            return new NativeLibrary(OperatingSystem.current().loadApart(file));
        }
    }

    /** Returns the address that a C program would get for a symbol, or 0. Preloaded tools come first. */
    public static long global(String symbol) {
        return dlsym(OperatingSystem.current().globalScope(), symbol);
    }

    /** Returns the library that holds an address. */
    public static Optional<Path> fileOf(long address) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment info = arena.allocate(JAVA_LONG, 4);
            return (int) Libc.call(DLADDR, address, info.address(), 0) == 0
                    ? Optional.empty()
                    : Optional.of(Path.of(Libc.string(info.get(JAVA_LONG, 0))).normalize());
        }
    }

    private static long dlsym(long handle, String symbol) {
        try (Arena arena = Arena.ofConfined()) {
            return Libc.call(DLSYM, handle, Libc.string(arena, symbol), 0);
        }
    }

    /** Returns the file that was loaded. */
    public Path path() {
        return image.file();
    }

    /** Makes this library use other addresses for some symbols. Those that it does not refer to are ignored. */
    public void redirect(Map<String, Long> addresses) {
        OperatingSystem.current().redirect(image, addresses);
    }

    /**
     * Says that the library was built without the twins that tools do not see, whose names start with a letter more. Its own
     * function then stands for each, and a preloaded tool does not see that either.
     */
    public void lacksTwins(String prefix) {
        absentTwins = prefix;
    }

    private boolean isAbsentTwin(String symbol) {
        return absentTwins != null && symbol.startsWith(absentTwins);
    }

    /** Returns the library's own definition of a symbol, or 0. */
    public long own(String symbol) {
        return dlsym(image.handle(), isAbsentTwin(symbol) ? symbol.substring(1) : symbol);
    }

    /** Returns a preloaded tool's wrapper of a symbol, else the library's definition, or 0 if the library lacks it. */
    public long find(String symbol) {
        if (isAbsentTwin(symbol)) {
            return own(symbol);
        }
        try (Arena arena = Arena.ofConfined()) {
            long name = Libc.string(arena, symbol);
            long own = Libc.call(DLSYM, image.handle(), name, 0);
            long first =
                    own == 0 ? 0 : Libc.call(DLSYM, OperatingSystem.current().globalScope(), name, 0);
            return first == 0 ? own : first;
        }
    }

    /** Returns what the MPI that this library is or stands on says of itself. It may be asked before the init. */
    public String mpiVersion() {
        try (Arena arena = Arena.ofConfined()) {
            long text = arena.allocate(VERSION_BYTES).address();
            long length = arena.allocate(Long.BYTES, Long.BYTES).address();
            Libc.call(MemorySegment.ofAddress(own("PMPI_Get_library_version")), text, length, 0);
            return Libc.string(text);
        }
    }

    /** Returns an address as a segment that dies when the library is released. */
    public MemorySegment scoped(long address) {
        return MemorySegment.ofAddress(address).reinterpret(arena, null);
    }

    /**
     * Refuses a process in which another library answers for a symbol that tools never wrap. Calls would go to that
     * library with this one's handles.
     */
    public void requireSoleProvider(String symbol) {
        long first = find(symbol);
        if (first != own(symbol)) {
            throw new IllegalStateException("This program uses " + path() + ", but "
                    + fileOf(first).map(Path::toString).orElse("another library")
                    + " is already loaded and also defines " + symbol
                    + ". A preloaded tool is probably built for another MPI: rebuild it for this one, or choose"
                    + " the tool's library with " + LibrarySearch.HOW_TO_SET + ".");
        }
    }

    @Override
    public void close() {
        arena.close();
        Libc.call(DLCLOSE, image.handle(), 0, 0);
    }
}
