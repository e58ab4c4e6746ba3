package io.github.panampi.mpi.internal.comm;

import static io.github.panampi.raw.neutral.Constants.MPI_COMM_NULL;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_f2c;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_test_inter;
import io.github.panampi.raw.neutral.Handles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells a communicator's handle from another number, which a library might follow as a pointer. */
final class ForeignHandles {
    /** Far more communicators than Open MPI can have at once. */
    private static final int LAST_INDEX = 1 << 20;

    private ForeignHandles() {}

    /** For a handle that is not predefined. */
    static boolean isCommunicator(Call call, long handle) {
        if (handle == 0 || handle == MPI_COMM_NULL) {
            return false;
        }
        if (PMPI_Comm_f2c.available() && PMPI_Comm_f2c.call(0) == MPI_COMM_WORLD) {
            // This library checks nothing, but it numbers its communicators from zero for Fortran.
            return IntStream.range(0, LAST_INDEX).anyMatch(index -> PMPI_Comm_f2c.call(index) == handle);
        }
        boolean safeToAsk = Handles.SIZE == Integer.BYTES || isReadable(handle);
        return safeToAsk && PMPI_Comm_test_inter.call(handle, call.word()) == 0;
    }

    private static boolean isReadable(long address) {
        try (Stream<String> mappings = Files.lines(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1)) {
            return mappings.map(line -> line.split("[- ]", 4))
                    .anyMatch(fields -> fields[2].startsWith("r")
                            && Long.compareUnsigned(Long.parseUnsignedLong(fields[0], 16), address) <= 0
                            && Long.compareUnsigned(address, Long.parseUnsignedLong(fields[1], 16)) < 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
