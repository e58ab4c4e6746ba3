package io.github.panampi.mpi.internal.support;

import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.Op;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Steps of work on a file that fail on all ranks if they fail on one, so that none is left waiting. */
public final class FileSteps {
    /** One rank's part in a step. */
    @FunctionalInterface
    public interface Step {
        void run() throws IOException;
    }

    private FileSteps() {}

    /** Runs a step on every rank. */
    public static void onAll(Comm comm, Step step) throws IOException {
        Exception failure = null;
        try {
            step.run();
        } catch (IOException | MpiException e) {
            failure = e;
        }
        int culprit = comm.allReduce(failure == null ? comm.size() : comm.rank(), Op.MIN);
        if (culprit < comm.size()) {
            String reason = comm.broadcastObject(failure == null ? "" : describe(failure), Codec.utf8(), culprit);
            throw new IOException(culprit == 0 ? reason : reason + " (on rank " + culprit + ")", failure);
        }
    }

    /** Runs a step on rank 0, while the others wait. */
    public static void onFirst(Comm comm, Step step) throws IOException {
        onAll(comm, comm.rank() == 0 ? step : () -> {});
    }

    /** The JDK's commonest exceptions give only the path. */
    private static String describe(Exception failure) {
        return switch (failure) {
            case NoSuchFileException missing -> missing.getFile() + " does not exist";
            case AccessDeniedException denied -> "Access to " + denied.getFile() + " is denied";
            default -> failure.getMessage() == null ? failure.toString() : failure.getMessage();
        };
    }

    /** Throws unless ranks can read or write parts of a file, as they cannot with a folder or a pipe. */
    public static void requireRegular(Path file) throws IOException {
        if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
            throw new IOException(file + " is not a regular file");
        }
    }
}
