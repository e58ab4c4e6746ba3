package io.github.panampi.junit;

import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.tool.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks for messages that a test has left behind, once every rank has finished it. */
final class Leftovers {
    /** The name of the region at which the checker judges all that has happened. */
    private static final String CHECK = "panampi.check";

    /** A probe that finds nothing may still take in a message, which only the next one sees. */
    private static final int LOOKS = 3;

    private Leftovers() {}

    /** Returns the failure for a message that waits for this rank. The checker, if it runs, ends the job for one. */
    static Optional<AssertionError> find(@Nullable Mpi mpi) {
        Region.begin(CHECK).close();
        if (mpi == null) {
            return Optional.empty();
        }
        List<Comm> comms = new ArrayList<>(List.of(mpi.world(), mpi.self()));
        comms.addAll(Communicator.allOpen());
        for (int look = 0; look < LOOKS; look++) {
            for (Comm comm : comms) {
                Optional<Status> found = comm.iprobe(Comm.ANY_SOURCE, Comm.ANY_TAG);
                // What panampi leaves on a communicator of its own cannot meet a receive of the next test.
                if (found.isPresent() && !comm.name().startsWith("panampi's ")) {
                    return Optional.of(failure(comm, found.get()));
                }
            }
        }
        return Optional.empty();
    }

    private static AssertionError failure(Comm comm, Status message) {
        return new AssertionError("The test has left a message that was never received: " + message.bytes()
                + " bytes from rank " + message.source() + " with tag " + message.tag() + " on "
                + (comm.name().isEmpty() ? "a communicator that is still open" : comm.name())
                + ". With @OnRanks(check = true), the failure names the line that sent it.");
    }
}
