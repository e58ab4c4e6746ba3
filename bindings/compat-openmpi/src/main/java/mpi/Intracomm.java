package mpi;

import io.github.panampi.mpi.Neighbors;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A communicator within one group. */
public class Intracomm extends Scans {
    Intracomm(Errors errors) {
        super(errors);
    }

    @Override
    public Intracomm dup() throws MPIException {
        return duplicate(Intracomm::new, null);
    }

    @Override
    public Intracomm dupWithInfo(Info info) throws MPIException {
        return duplicate(Intracomm::new, info);
    }

    @Override
    public Intracomm iDup() throws MPIException {
        return startDuplicate(Intracomm::new);
    }

    @Override
    public Intracomm clone() {
        return Errors.unchecked(this::dup);
    }

    /** Returns the ranks that give the same colour, ordered by key; none for {@link MPI#UNDEFINED} ({@code MPI_Comm_split}). */
    public final Intracomm split(int colour, int key) throws MPIException {
        OptionalInt color = colour == MPI.UNDEFINED ? OptionalInt.empty() : OptionalInt.of(colour);
        return derive(Intracomm::new, () -> typed().split(color, key).orElse(null));
    }

    /** Splits by {@link Comm#TYPE_SHARED}, and leaves out ranks that give {@link MPI#UNDEFINED} ({@code MPI_Comm_split_type}). */
    public final Intracomm splitType(int splitType, int key, Info info) throws MPIException {
        if (splitType != TYPE_SHARED && splitType != MPI.UNDEFINED) {
            throw errors.raise(
                    MPI.ERR_ARG, "The split type " + splitType + " is neither Comm.TYPE_SHARED nor MPI.UNDEFINED");
        }
        return derive(Intracomm::new, () -> {
            // The typed split by memory takes every rank, so those that stay out leave afterwards.
            try (var host = typed().splitShared(key, info.typed())) {
                return host.split(splitType == TYPE_SHARED ? OptionalInt.of(0) : OptionalInt.empty(), 0)
                        .orElse(null);
            }
        });
    }

    /** Returns a communicator of a group, which is null for the other ranks ({@code MPI_Comm_create}). */
    public final Intracomm create(Group group) throws MPIException {
        return derive(Intracomm::new, () -> typed().create(group.typed()).orElse(null));
    }

    /** Does what {@link #create} does, but only the members need call it ({@code MPI_Comm_create_group}). */
    public final Intracomm createGroup(Group group, int tag) throws MPIException {
        return derive(
                Intracomm::new,
                () -> group.getRank() == MPI.UNDEFINED ? null : typed().createAmong(group.typed(), tag));
    }

    /** Lays the ranks out as a grid ({@code MPI_Cart_create}). */
    public final CartComm createCart(int[] dims, boolean[] periods, boolean reorder) throws MPIException {
        return derive(
                CartComm::new,
                () -> typed().createGrid(dims, CartComm.flags(periods, dims.length), reorder)
                        .orElse(null));
    }

    /** Lays the ranks out as a graph, in which {@code index} tells where each node's edges end ({@code MPI_Graph_create}). */
    public final GraphComm createGraph(int[] index, int[] edges, boolean reorder) throws MPIException {
        return derive(
                GraphComm::new,
                () -> index.length == 0
                        ? null
                        : typed().createGraph(Edges.byNode(index, edges), reorder)
                                .orElse(null));
    }

    /** Lays the ranks out as a weighted graph, of which any rank gives any edges ({@code MPI_Dist_graph_create}). */
    public final GraphComm createDistGraph(
            int[] sources, int[] degrees, int[] destinations, int[] weights, Info info, boolean reorder)
            throws MPIException {
        return derive(
                GraphComm::new,
                () -> typed().createDistGraph(
                                Edges.bySource(sources, degrees, destinations, weights), reorder, info.typed()));
    }

    /** Does the same without weights ({@code MPI_Dist_graph_create}). */
    public final GraphComm createDistGraph(int[] sources, int[] degrees, int[] destinations, Info info, boolean reorder)
            throws MPIException {
        return derive(
                GraphComm::new,
                () -> typed().createDistGraph(
                                Edges.bySource(sources, degrees, destinations, null), reorder, info.typed()));
    }

    /** Lays the ranks out as a weighted graph, of which each gives its own edges ({@code MPI_Dist_graph_create_adjacent}). */
    public final GraphComm createDistGraphAdjacent(
            int[] sources, int[] sourceWeights, int[] destinations, int[] destWeights, Info info, boolean reorder)
            throws MPIException {
        return derive(
                GraphComm::new,
                () -> typed().createDistGraph(
                                Edges.weighted(sources, sourceWeights),
                                Edges.weighted(destinations, destWeights),
                                reorder,
                                info.typed()));
    }

    /** Does the same without weights ({@code MPI_Dist_graph_create_adjacent}). */
    public final GraphComm createDistGraphAdjacent(int[] sources, int[] destinations, Info info, boolean reorder)
            throws MPIException {
        return derive(
                GraphComm::new,
                () -> typed().createDistGraph(
                                Neighbors.of(sources), Neighbors.of(destinations), reorder, info.typed()));
    }

    /** Opens a port for {@link #accept}, and returns its name ({@code MPI_Open_port}). */
    public static String openPort() throws MPIException {
        return openPort(MPI.INFO_NULL);
    }

    /** Opens a port, with hints ({@code MPI_Open_port}). */
    public static String openPort(Info info) throws MPIException {
        return Processes.open(info);
    }

    /** Closes a port ({@code MPI_Close_port}). */
    public static void closePort(String name) throws MPIException {
        Processes.close(name);
    }

    /** Waits for another group to {@link #connect} to the root's port ({@code MPI_Comm_accept}). */
    public final Intercomm accept(@Nullable String port, int root) throws MPIException {
        return accept(port, MPI.INFO_NULL, root);
    }

    /** Accepts, with hints ({@code MPI_Comm_accept}). */
    public final Intercomm accept(@Nullable String port, Info info, int root) throws MPIException {
        return derive(Intercomm::new, () -> typed().accept(Objects.toString(port, ""), root(root), info.typed()));
    }

    /** Waits for the group behind the port that the root names to {@link #accept} ({@code MPI_Comm_connect}). */
    public final Intercomm connect(@Nullable String port, int root) throws MPIException {
        return connect(port, MPI.INFO_NULL, root);
    }

    /** Connects, with hints ({@code MPI_Comm_connect}). */
    public final Intercomm connect(@Nullable String port, Info info, int root) throws MPIException {
        return derive(Intercomm::new, () -> typed().connect(Objects.toString(port, ""), root(root), info.typed()));
    }

    /** Lets others find one of this process's ports by a service's name ({@code MPI_Publish_name}). */
    public static void publishName(String service, String port) throws MPIException {
        publishName(service, MPI.INFO_NULL, port);
    }

    /** Publishes a name, with hints ({@code MPI_Publish_name}). */
    public static void publishName(String service, Info info, String port) throws MPIException {
        Processes.publish(service, info, port);
    }

    /** Withdraws a service's name ({@code MPI_Unpublish_name}). */
    public static void unpublishName(String service, String port) throws MPIException {
        unpublishName(service, MPI.INFO_NULL, port);
    }

    /** Withdraws a name, for which the hints that it was published with count ({@code MPI_Unpublish_name}). */
    public static void unpublishName(String service, Info info, String port) throws MPIException {
        Processes.unpublish(service, port);
    }

    /** Returns the port of a service ({@code MPI_Lookup_name}). */
    public static String lookupName(String service) throws MPIException {
        return lookupName(service, MPI.INFO_NULL);
    }

    /** Looks a name up, with hints ({@code MPI_Lookup_name}). */
    public static String lookupName(String service, Info info) throws MPIException {
        return Errors.WORLD
                .get(() -> Session.mpi().lookUpPort(service, info.typed()))
                .orElseThrow(() -> Errors.WORLD.raise(MPI.ERR_NAME, "No service is published as '" + service + "'"));
    }

    /**
     * Starts copies of the root's command as a new world ({@code MPI_Comm_spawn}). The command {@code java} is this JVM's own, with
     * its class path and MPI library.
     */
    public final Intercomm spawn(
            String command, String @Nullable [] argv, int maxprocs, Info info, int root, int @Nullable [] errcodes)
            throws MPIException {
        return spawnMultiple(
                new String[] {command},
                argv == null ? null : new String[][] {argv},
                new int[] {maxprocs},
                new Info[] {info},
                root,
                errcodes);
    }

    /** Starts several commands as one new world ({@code MPI_Comm_spawn_multiple}). */
    public final Intercomm spawnMultiple(
            String[] commands,
            String @Nullable [][] argv,
            int[] maxprocs,
            Info[] info,
            int root,
            int @Nullable [] errcodes)
            throws MPIException {
        Intercomm children = derive(
                Intercomm::new,
                () -> isRoot(root)
                        ? typed().spawn(root, Processes.commands(commands, argv, maxprocs, info))
                        : typed().spawn(root));
        if (errcodes != null) {
            Arrays.fill(errcodes, 0, Math.min(errcodes.length, children.getRemoteSize()), MPI.SUCCESS);
        }
        return children;
    }
}
