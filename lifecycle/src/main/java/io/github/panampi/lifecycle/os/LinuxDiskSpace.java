package io.github.panampi.lifecycle.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.Set;

/** Reserves room with {@code fallocate}. Not with {@code posix_fallocate}, whose fallback writes over others' data. */
final class LinuxDiskSpace implements OperatingSystem.DiskSpace {
    private static final int WRITE_ONLY = 1;
    /** {@code EFBIG}, {@code ENOSPC} and {@code EDQUOT}. */
    private static final Set<Integer> NO_ROOM = Set.of(27, 28, 122);

    private static final MethodHandle FALLOCATE = Linker.nativeLinker()
            .downcallHandle(
                    Libc.function("fallocate"),
                    FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG, JAVA_LONG),
                    Linker.Option.captureCallState("errno"));

    private final int descriptor;

    LinuxDiskSpace(Path file) {
        try (Arena arena = Arena.ofConfined()) {
            long name = arena.allocateFrom(file.toString()).address();
            descriptor = (int) Libc.call(Libc.function("open"), name, WRITE_ONLY | Linux.CLOSE_ON_EXEC, 0);
        }
    }

    @Override
    public boolean reserve(long from, long bytes) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment state = arena.allocate(Linker.Option.captureStateLayout());
            int failed = (int) FALLOCATE.invokeExact(state, descriptor, 0, from, bytes);
            int error = state.get(JAVA_INT, 0);
            if (failed != 0 && NO_ROOM.contains(error)) {
                throw new IOException(Libc.string(Libc.call(Libc.function("strerror"), error, 0, 0)));
            }
            return failed == 0;
        } catch (IOException | RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void close() {
        if (descriptor >= 0) {
            Libc.call(Libc.function("close"), descriptor, 0, 0);
        }
    }
}
