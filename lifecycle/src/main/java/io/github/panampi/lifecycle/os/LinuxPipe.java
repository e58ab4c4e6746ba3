package io.github.panampi.lifecycle.os;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A pipe that others open under {@code /proc}, where only its owner's processes can. Its name also has the host and the
 * pipe's own number, since on another host or in a container the same path leads to something else.
 */
final class LinuxPipe implements OperatingSystem.Pipe {

    private final long host;
    private final int readingEnd;
    private final int writingEnd;
    private @Nullable String name;

    LinuxPipe(long host) throws IOException {
        this.host = host;
        try (Arena arena = Arena.ofConfined()) {
            long address = arena.allocate(2L * Integer.BYTES, Integer.BYTES).address();
            if ((int) Libc.call(Libc.function("pipe2"), address, Linux.CLOSE_ON_EXEC, 0) != 0) {
                throw new IOException("This process can open no more files");
            }
            ByteBuffer ends = Libc.view(address, 2L * Integer.BYTES);
            readingEnd = ends.getInt();
            writingEnd = ends.getInt();
        }
    }

    @Override
    public String name() throws IOException {
        if (name == null) {
            String path = String.join("/", "/proc", target("/proc/self"), "fd", Integer.toString(readingEnd));
            name = String.join(",", Long.toString(host), path, target(path));
        }
        return name;
    }

    static File find(String name, long host) throws IOException {
        String[] parts = name.split(",", -1);
        if (!parts[0].equals(Long.toString(host)) || !target(parts[1]).equals(parts[2])) {
            throw new FileNotFoundException(name);
        }
        return new File(parts[1]);
    }

    private static String target(String link) throws IOException {
        return Files.readSymbolicLink(Path.of(link)).toString();
    }

    @Override
    public void close() {
        Libc.call(Libc.function("close"), readingEnd, 0, 0);
        Libc.call(Libc.function("close"), writingEnd, 0, 0);
    }
}
