package io.github.panampi.lifecycle.os;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What a rank needs of its system beyond Java and POSIX. {@link Linux} is the only implementation. */
public interface OperatingSystem {
    /**
     * Returns this process's system.
     *
     * @throws IllegalStateException if panampi does not run on it
     */
    static OperatingSystem current() {
        return Linux.require();
    }

    /**
     * A shared library in memory.
     *
     * @param handle what {@code dlsym} and {@code dlclose} take
     * @param base what the loader has added to the addresses in the file
     */
    record Image(long handle, long base, Path file) {}

    /**
     * Loads a library for good, and makes its symbols visible to the libraries that follow.
     *
     * @throws UnsatisfiedLinkError with the loader's reason
     */
    Image load(String file);

    /** Does what {@link #load} does for a library whose symbols no other sees, and that {@code dlclose} unloads. */
    Image loadApart(String file);

    /** Keeps a library that is already loaded mapped for good. Does nothing if it is not loaded. */
    void keepMapped(String name);

    /** Returns the handle with which {@code dlsym} finds what a C program would get. Preloaded tools come first. */
    long globalScope();

    /** Tells whether the process may have been started with a preloaded library. */
    boolean mayHavePreload();

    /** Makes one library use other addresses for some symbols. Those that it does not refer to are ignored. */
    void redirect(Image library, Map<String, Long> addresses);

    /**
     * Has {@code function(status)} called when the process exits, before those that were registered earlier. That is the
     * one moment after all shutdown hooks at which the exit status is known. Java code cannot run then.
     */
    void atExit(long function);

    /** Does the same for {@code function(argument, status)}. */
    void atExit(long function, long argument);

    /** Returns the processes between this one and its launcher. */
    Ancestors ancestors();

    /** Returns a number that the processes of one host share, and others most likely do not. */
    long hostId();

    /** Tells whether this host has a device or a driver with which a library would register memory. */
    boolean mayRegisterMemory();

    long pageSize();

    long physicalMemory();

    /** Returns the folder whose files are shared memory. */
    String sharedMemoryFolder();

    /** Returns the files of that folder that this process has mapped, and that still have a name. */
    List<String> mappedSharedFiles();

    /** Returns the files whose code this process has mapped. */
    List<Path> mappedCode();

    /** Tells whether reading at an address is safe. */
    boolean isReadable(long address);

    /** Returns a range of addresses that takes memory only where it is written, in small pages, or 0 if it is refused. */
    default long reserveAddresses(long bytes) {
        return reserveAddresses(0, bytes);
    }

    /** Does the same at an address, or elsewhere if that is taken. */
    long reserveAddresses(long preferred, long bytes);

    /** Gives such a range back. */
    void releaseAddresses(long address, long bytes);

    /** Asks for huge pages in a range. It is only advice. */
    void preferHugePages(long address, long bytes);

    /** Gives the pages of a range back. It then reads as zeros. */
    void discardPages(long address, long bytes);

    /** Has the pages of a range provided now. Returns false only if it is known that they cannot be. */
    boolean providePages(long address, long bytes);

    /** Makes a pipe, which the user's other processes on this host can open by its name. */
    Pipe pipe() throws IOException;

    /**
     * Returns the file as which a pipe can be opened, for reading or for writing.
     *
     * @throws IOException if the pipe is on another host, or hidden from this process
     */
    File findPipe(String name) throws IOException;

    /** A pipe that is in no file system, and so leaves nothing behind. */
    interface Pipe extends AutoCloseable {
        /** Returns a word for {@link #findPipe}. */
        String name() throws IOException;

        /** Ends the name. Those that have opened the pipe keep it. */
        @Override
        void close();
    }

    /** Opens a regular file in order to reserve room in it, which Java cannot. If that fails, nothing is reserved. */
    DiskSpace diskSpace(Path file);

    /** The room of one file. */
    interface DiskSpace extends AutoCloseable {
        /**
         * Reserves a range, which extends the file, and tells whether it could. Some file systems cannot.
         *
         * @throws IOException if there is no room
         */
        boolean reserve(long from, long bytes) throws IOException;

        /** Closes the file. As any close does, this drops the process's POSIX locks on it. */
        @Override
        void close();
    }
}
