package io.github.panampi.mpi;

import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.process.Spawn;
import java.util.List;
import java.util.Map;

/**
 * Reaching processes outside a {@link Comm}. All its ranks call these methods, and get an intercommunicator whose remote
 * group is the other side.
 */
public sealed interface Processes permits Comm {
    /**
     * Starts programs as one new world, whose ranks find this side with {@link Mpi#parent()} ({@code MPI_Comm_spawn},
     * {@code MPI_Comm_spawn_multiple}). Returns once all have opened MPI. Needs {@link Feature#SPAWN}.
     *
     * @param root the rank whose commands count; the others may give none
     */
    default Comm spawn(int root, Command... commands) {
        return Spawn.spawn(communicator(), root, List.of(commands));
    }

    /**
     * Waits for another group to {@link #connect} ({@code MPI_Comm_accept}). Needs {@link Feature#PORTS}.
     *
     * @param port the {@link Port#name()} of a port that the root has open; the other ranks' is not used
     */
    default Comm accept(String port, int root, Map<String, String> hints) {
        return Port.accept(communicator(), port, root, hints);
    }

    /**
     * Waits for the group behind a port to {@link #accept} ({@code MPI_Comm_connect}). Needs {@link Feature#PORTS}.
     *
     * @param port the port's name; only the root's is used
     */
    default Comm connect(String port, int root, Map<String, String> hints) {
        return Port.connect(communicator(), port, root, hints);
    }

    /**
     * Waits for the operations in flight and for the other side's same call, and closes the communicator
     * ({@code MPI_Comm_disconnect}). Two worlds with nothing left between them then end independently.
     *
     * @throws IllegalStateException for the world, self or an adopted communicator, and while a persistent receive
     *     or collective request on it is open
     */
    void disconnect();

    private Communicator communicator() {
        return (Communicator) this;
    }
}
