package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Environment;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.ValueRequest;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A group of ranks, and a context in which their messages meet no others ({@code MPI_Comm}). */
public class Comm extends Reductions implements Freeable, Cloneable {
    /** For {@link Intracomm#splitType}: the ranks that can share memory. */
    public static final int TYPE_SHARED = 0;

    private static final Attributes.Keys KEYS = new Attributes.Keys();

    private final Attributes attributes = new Attributes(KEYS);

    Comm(Errors errors) {
        super(errors);
    }

    /** Returns this process's rank ({@code MPI_Comm_rank}). */
    public final int getRank() throws MPIException {
        return typed().rank();
    }

    /** Returns the number of ranks ({@code MPI_Comm_size}). */
    public final int getSize() throws MPIException {
        return typed().size();
    }

    /** Returns the ranks as a group ({@code MPI_Comm_group}). */
    public final Group getGroup() throws MPIException {
        return new Group(errors.get(() -> typed().group()));
    }

    /** Tells whether this joins two groups ({@code MPI_Comm_test_inter}). */
    public final boolean isInter() throws MPIException {
        return typed().isInter();
    }

    /** Tells whether this is {@code MPI_COMM_NULL}: a rank was left out, or it was freed. */
    public final boolean isNull() {
        return !isBound();
    }

    /** Returns {@link MPI#IDENT}, {@link MPI#CONGRUENT}, {@link MPI#SIMILAR} or {@link MPI#UNEQUAL} ({@code MPI_Comm_compare}). */
    public static int compare(Comm comm1, Comm comm2) throws MPIException {
        return Ranks.fromTyped(comm1.errors.get(() -> comm1.typed().compare(comm2.typed())));
    }

    /** Returns the same ranks in a new context, with the topology and the attributes ({@code MPI_Comm_dup}). */
    public Comm dup() throws MPIException {
        return duplicate(Comm::new, null);
    }

    /** Does what {@link #dup} does, with hints ({@code MPI_Comm_dup_with_info}). */
    public Comm dupWithInfo(Info info) throws MPIException {
        return duplicate(Comm::new, info);
    }

    /** Starts a {@link #dup}, which ends with the new communicator's {@link #getRequest} ({@code MPI_Comm_idup}). */
    public Comm iDup() throws MPIException {
        return startDuplicate(Comm::new);
    }

    /** Does what {@link #dup} does, but throws no checked exception. */
    @Override
    public Comm clone() {
        return Errors.unchecked(this::dup);
    }

    /** Returns the request of the {@link #iDup} that made this communicator, or null. */
    public final @Nullable Request getRequest() {
        return request;
    }

    /** Joins two groups whose leaders are both in this communicator ({@code MPI_Intercomm_create}). */
    public final Intercomm createIntercomm(Comm localComm, int localLeader, int remoteLeader, int tag)
            throws MPIException {
        Comm bridge = isNull() ? localComm : this;
        return localComm.derive(
                Intercomm::new, () -> localComm.typed().createInter(localLeader, bridge.typed(), remoteLeader, tag));
    }

    /** Frees the communicator, which all its ranks must do ({@code MPI_Comm_free}). */
    @Override
    public final void free() throws MPIException {
        errors.run(freeable()::close);
        bind(null);
    }

    /** Waits for the operations in flight, and frees the communicator ({@code MPI_Comm_disconnect}). */
    public final void disconnect() throws MPIException {
        errors.run(freeable()::disconnect);
        bind(null);
    }

    private io.github.panampi.mpi.Comm freeable() throws MPIException {
        if (equals(MPI.COMM_WORLD) || equals(MPI.COMM_SELF)) {
            throw errors.raise(MPI.ERR_COMM, "MPI.COMM_WORLD and MPI.COMM_SELF cannot be freed");
        }
        return typed();
    }

    /** Changes hints ({@code MPI_Comm_set_info}). */
    public final void setInfo(Info info) throws MPIException {
        errors.run(() -> typed().setHints(info.typed()));
    }

    /** Returns the hints in use ({@code MPI_Comm_get_info}). */
    public final Info getInfo() throws MPIException {
        return new Info(errors.get(() -> typed().hints()));
    }

    /** Names the communicator ({@code MPI_Comm_set_name}). */
    public final void setName(String name) throws MPIException {
        errors.run(() -> typed().setName(Names.cut(name)));
    }

    /** Returns the name ({@code MPI_Comm_get_name}). */
    public final String getName() throws MPIException {
        return errors.get(() -> typed().name());
    }

    /** Returns {@link MPI#CART}, {@link MPI#GRAPH}, {@link MPI#DIST_GRAPH} or {@link MPI#UNDEFINED} ({@code MPI_Topo_test}). */
    public final int getTopology() throws MPIException {
        return switch (errors.get(() -> typed().topology())) {
            case GRID -> MPI.CART;
            case GRAPH -> MPI.GRAPH;
            case DIST_GRAPH -> MPI.DIST_GRAPH;
            case NONE -> MPI.UNDEFINED;
        };
    }

    /** Returns a new key for communicators' attributes ({@code MPI_Comm_create_keyval}). */
    public static int createKeyval() throws MPIException {
        return KEYS.create();
    }

    /** Frees a key ({@code MPI_Comm_free_keyval}). */
    public static void freeKeyval(int keyval) throws MPIException {
        KEYS.free(keyval);
    }

    /** Keeps an object under a key ({@code MPI_Comm_set_attr}). */
    public final void setAttr(int keyval, Object value) throws MPIException {
        attributes.set(keyval, value, errors);
    }

    /** Returns the object under a key, or null ({@code MPI_Comm_get_attr}). {@link MPI#TAG_UB} and its kin are keys too. */
    public final @Nullable Object getAttr(int keyval) throws MPIException {
        Mpi mpi = Session.mpi();
        Environment job = mpi.environment();
        return errors.<@Nullable Object>get(() -> switch (keyval) {
            case MPI.TAG_UB -> job.largestTag();
            case MPI.HOST -> MPI.PROC_NULL;
            case MPI.IO -> Ranks.fromTyped(job.ioRank().orElse(io.github.panampi.mpi.Comm.PROC_NULL));
            case MPI.WTIME_IS_GLOBAL -> job.timeIsGlobal();
            case MPI.APPNUM -> job.appNumber().orElse(0);
            case MPI.LASTUSEDCODE -> MPI.ERR_LASTCODE;
            case MPI.UNIVERSE_SIZE -> job.universeSize().orElse(mpi.world().size());
            default -> attributes.get(keyval, errors);
        });
    }

    /** Forgets the object under a key ({@code MPI_Comm_delete_attr}). */
    public final void deleteAttr(int keyval) throws MPIException {
        attributes.delete(keyval, errors);
    }

    /** Ends the whole job, with a status that is not zero ({@code MPI_Abort}). */
    public final void abort(int errorcode) throws MPIException {
        Errors.abort(Session.mpi(), errorcode);
    }

    /** Combines two buffers into the second, on this rank alone ({@code MPI_Reduce_local}). */
    public static void reduceLocal(Object inBuf, Object inOutBuf, int count, Datatype type, Op op) throws MPIException {
        Errors.WORLD.run(() -> {
            Buf<?> result = op.view(inOutBuf, count, type);
            op.typed(type, Errors.WORLD).combine(op.apart(inBuf, count, type, result), result);
        });
    }

    /** Returns a communicator that inherits this one's error handler, and is null if the query's result is. */
    final <C extends Comm> C derive(Function<Errors, C> kind, Errors.Query<io.github.panampi.mpi.@Nullable Comm> how)
            throws MPIException {
        C made = kind.apply(new Errors(errors.handler()));
        made.bind(errors.<io.github.panampi.mpi.@Nullable Comm>get(how));
        return made;
    }

    final <C extends Comm> C duplicate(Function<Errors, C> kind, @Nullable Info info) throws MPIException {
        C copy = derive(kind, () -> info == null ? typed().dup() : typed().dup(info.typed()));
        ((Comm) copy).attributes.copyFrom(attributes);
        return copy;
    }

    final <C extends Comm> C startDuplicate(Function<Errors, C> kind) throws MPIException {
        ValueRequest<io.github.panampi.mpi.Comm> duplication = errors.get(() -> typed().idup());
        C made = derive(kind, () -> null);
        Comm copy = made;
        copy.bindLater(duplication);
        copy.attributes.copyFrom(attributes);
        return made;
    }
}
