package io.github.panampi.mpi.internal.io;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_ERRORS_RETURN;
import static io.github.panampi.raw.neutral.Constants.MPI_INFO_NULL;
import static io.github.panampi.raw.neutral.Constants.MPI_MODE_APPEND;
import static io.github.panampi.raw.neutral.Constants.MPI_MODE_CREATE;
import static io.github.panampi.raw.neutral.Constants.MPI_MODE_DELETE_ON_CLOSE;
import static io.github.panampi.raw.neutral.Constants.MPI_MODE_EXCL;
import static io.github.panampi.raw.neutral.Constants.MPI_MODE_RDONLY;
import static io.github.panampi.raw.neutral.Constants.MPI_MODE_RDWR;
import static io.github.panampi.raw.neutral.Constants.MPI_MODE_SEQUENTIAL;
import static io.github.panampi.raw.neutral.Constants.MPI_MODE_UNIQUE_OPEN;
import static io.github.panampi.raw.neutral.Constants.MPI_MODE_WRONLY;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.MpiFile;
import io.github.panampi.mpi.MpiFile.Mode;
import io.github.panampi.mpi.internal.comm.CommRequests;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Errors;
import io.github.panampi.mpi.internal.core.Hints;
import io.github.panampi.mpi.internal.faults.Fault;
import io.github.panampi.raw.neutral.Calls.MPI_File_delete;
import io.github.panampi.raw.neutral.Calls.MPI_File_open;
import io.github.panampi.raw.neutral.Calls.PMPI_File_set_errhandler;
import io.github.panampi.raw.neutral.Handles;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongToIntFunction;

/** Opens and deletes files by name. */
public final class FileOpening {
    /** Open MPI 4 appends to a path in a buffer of 256 bytes, and overflows it. */
    private static final int LONGEST_SAFE_NAME = 235;

    private FileOpening() {}

    public static MpiFile open(Comm ranks, Path path, Map<String, String> hints, Set<Mode> modes) {
        Communicator comm = (Communicator) Objects.requireNonNull(ranks, "comm");
        comm.requireIntra("Opening a file");
        try (Call call = enter();
                Hints info = Hints.of(call, hints)) {
            int mode = bits(path, modes);
            long cell = call.alloc(Long.BYTES);
            long handle = CommRequests.parent(call, comm);
            FileRanks all = FileRanks.of(call, handle);
            try {
                // ROMIO tells only rank 0 that a file exists, and gives the others a code that means nothing to them.
                if (modes.contains(Mode.CREATE_NEW) && all.any(call, Files.exists(path))) {
                    throw failure("create", path, ErrorClass.FILE_EXISTS, "it exists");
                }
                byName(
                        call,
                        "open",
                        path,
                        name -> all.together(call, () -> MPI_File_open.call(handle, name, mode, info.handle(), cell)));
            } catch (RuntimeException e) {
                all.free(call);
                throw e;
            }
            long file = Handles.readFile(cell);
            check(PMPI_File_set_errhandler.call(file, MPI_ERRORS_RETURN));
            return new OpenFile(file, all, comm, path, modes);
        }
    }

    public static void delete(Path path) {
        try (Call call = enter()) {
            byName(call, "delete", path, name -> MPI_File_delete.call(name, MPI_INFO_NULL));
        }
    }

    private static void byName(Call call, String action, Path path, LongToIntFunction function) {
        if (!path.getFileSystem().equals(FileSystems.getDefault())) {
            throw refuse("Cannot " + action + " " + path.toUri() + ": MPI reaches only the operating system's files");
        }
        if (Files.isDirectory(path)) {
            throw failure(action, path, ErrorClass.BAD_FILE, "it is a directory");
        }
        String name = path.toAbsolutePath().toString();
        if (Fault.LONG_FILE_NAME_OVERFLOWS.present()
                && name.getBytes(StandardCharsets.UTF_8).length > LONGEST_SAFE_NAME) {
            throw failure(
                    action,
                    path,
                    ErrorClass.BAD_FILE,
                    RUNTIME.describe() + " takes paths of at most " + LONGEST_SAFE_NAME
                            + " bytes; use a symbolic link");
        }
        int code = function.applyAsInt(call.string(name));
        if (code == 0) {
            return;
        }
        MpiException first = failure(action, path, code);
        // ROMIO takes what precedes a colon for the name of a file system, unless one is named. OMPIO takes no such
        // name.
        if (!name.contains(":") || first.errorClass() != ErrorClass.IO) {
            throw first;
        }
        code = function.applyAsInt(call.string("ufs:" + name));
        if (code != 0) {
            throw failure(action, path, code);
        }
    }

    static MpiException failure(String action, Path path, int code) {
        MpiException cause = Errors.of(code);
        Path folder = path.toAbsolutePath().getParent();
        // When ROMIO cannot reach the folder, all ranks get one rank's code, which means nothing to the others.
        if (cause.errorClass() == ErrorClass.OTHER && folder != null && !Files.isDirectory(folder)) {
            return Files.notExists(folder)
                    ? failure(action, path, ErrorClass.NO_SUCH_FILE, "its folder does not exist")
                    : failure(action, path, ErrorClass.ACCESS, "its folder cannot be reached");
        }
        return new MpiException(cause.errorClass(), "Cannot " + action + " " + path + ": " + cause.getMessage());
    }

    static MpiException failure(String action, Path path, ErrorClass kind, String reason) {
        return new MpiException(kind, "Cannot " + action + " " + path + ": " + reason + onThisRank());
    }

    private static int bits(Path path, Set<Mode> modes) {
        boolean reads = modes.contains(Mode.READ);
        boolean writes = modes.contains(Mode.WRITE);
        if (!writes && (!reads || modes.contains(Mode.CREATE) || modes.contains(Mode.CREATE_NEW))) {
            throw refuse("Cannot open " + path + " with " + modes + ": give READ or WRITE, and WRITE to create it");
        }
        if (reads && writes && modes.contains(Mode.SEQUENTIAL)) {
            throw refuse("Cannot open " + path + " as SEQUENTIAL for both READ and WRITE");
        }
        int bits = reads && writes ? MPI_MODE_RDWR : reads ? MPI_MODE_RDONLY : MPI_MODE_WRONLY;
        for (Mode mode : modes) {
            bits |= switch (mode) {
                case READ, WRITE -> 0;
                case CREATE -> MPI_MODE_CREATE;
                case CREATE_NEW -> MPI_MODE_CREATE | MPI_MODE_EXCL;
                case APPEND -> MPI_MODE_APPEND;
                case DELETE_ON_CLOSE -> MPI_MODE_DELETE_ON_CLOSE;
                case UNIQUE_OPEN -> MPI_MODE_UNIQUE_OPEN;
                case SEQUENTIAL -> MPI_MODE_SEQUENTIAL;
            };
        }
        return bits;
    }
}
